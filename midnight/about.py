"""The About page: who runs the site, and what it holds about a player for how long."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from midnight.upkeep import automatic_backups, pruning
from moderation.models import Site
from tables.players.cookies import COOKIE_LASTS


@require_safe
@never_cache
def about(request: HttpRequest) -> HttpResponse:
    context = {
        "site": Site.load(),
        "cookie_days": COOKIE_LASTS.days,
        "leftover_days": pruning.KEPT.days,
        "backup_days": automatic_backups.DAYS_KEPT,
    }
    return render(request, "about.html", context)
