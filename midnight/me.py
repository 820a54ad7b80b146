"""The You tab with Forget me, and the page of what the site holds about this player."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from clubs import membership
from clubs.models import Club
from coach.models import Answer, Record
from coach.puzzles import ratings
from coach.record import views as record
from dealer.bank import chips_of, is_adjustment
from midnight.devices import possessions
from midnight.devices.managing import listing
from midnight.upkeep.automatic_backups import DAYS_KEPT
from midnight.upkeep.forgetting import forget
from moderation.checks import why_banned
from tables.models import Player, Subscription, Table
from tables.players.middleware import PlayerRequest, start_afresh
from tables.rules.values import Refused


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def me(request: PlayerRequest) -> HttpResponse:
    player, refusal = request.player, ""
    ending = membership.ending_with(player)
    if request.method == "POST":
        try:
            _require_a_warning(request, ending)
            forget(player, asked=True)
        except Refused as error:
            refusal = str(error)
        else:
            # A banned player keeps their cookie, or Forget me would lift the ban.
            if not why_banned(player):
                start_afresh(request)
            return redirect(f"{request.path}?forgotten")
    context = {
        "player": Player.objects.filter(id=player).first(),
        "profile": request.profile,
        "ending": ending,
        "key_offered": possessions.needs_a_key(player),
        "record": record.own(request),
        "forgotten": "forgotten" in request.GET,
        "refusal": refusal,
    }
    return render(request, "me.html", context | listing(request))


@require_safe
@never_cache
def your_data(request: PlayerRequest) -> HttpResponse:
    player = request.player
    context = {
        "player": Player.objects.filter(id=player).first(),
        "profile": request.profile,
        "tables": Table.objects.filter(~is_adjustment(), seats__player=player).distinct().count(),
        "answers": Answer.objects.filter(player=player).count(),
        "rating": ratings.of(player),
        "link": Record.objects.filter(player=player).exclude(link=None).exists(),
        "clubs": membership.roles_of(player).count(),
        "notified": Subscription.objects.filter(player=player).order_by("created_at"),
        "chips": chips_of(player),
        "backups_last": DAYS_KEPT,
    }
    return render(request, "your_data.html", context | listing(request))


def _require_a_warning(request: PlayerRequest, ending: list[Club]) -> None:
    """Raises Refused if Forget me would now delete a club that the page did not warn about."""
    warned = request.POST.get("ending")
    if warned is not None and {str(club.id) for club in ending} - set(warned.split()):
        raise Refused(
            "Nothing was deleted, because you have become the last member of a club since you "
            "opened this page. Being forgotten would now delete that club too."
        )
