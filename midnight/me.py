"""Your data: what the site holds about this browser, and Forget me."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from dealer.bank import chips_of
from midnight.upkeep.forgetting import forget
from moderation.checks import why_banned
from tables import identity
from tables.models import Player, Table
from tables.rules.values import Refused


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def me(request: HttpRequest) -> HttpResponse:
    player, refusal = identity.player_id(request.COOKIES), ""
    if request.method == "POST":
        try:
            forget(player)
        except Refused as error:
            refusal = str(error)
        else:
            # A ban goes by the cookie, and this is no way out of one.
            if not why_banned(player):
                identity.start_afresh(request)
            return redirect(f"{request.path}?forgotten")
    context = {
        "player": Player.objects.filter(id=player).first(),
        "tables": Table.objects.filter(seats__player=player).distinct().count(),
        "chips": chips_of(player),
        "forgotten": "forgotten" in request.GET,
        "refusal": refusal,
    }
    return render(request, "me.html", context)
