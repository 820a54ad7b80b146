"""The You tab: what the site holds about this browser, and Forget me."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs import membership
from coach.record import views as record
from dealer.bank import chips_of, is_adjustment
from midnight.devices.managing import listing
from midnight.upkeep.forgetting import forget
from moderation.checks import why_banned
from tables.models import Player, Table
from tables.players import cookies, profiles
from tables.rules.values import PlayerId, Refused

_ANOTHER_PLAYER = (
    "Nothing was deleted: that page showed the player that this browser was before. "
    "This is who you are now."
)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def me(request: HttpRequest) -> HttpResponse:
    player, refusal = cookies.player_id(request.COOKIES), ""
    if request.method == "POST":
        try:
            _require_the_player_shown(request, player)
            forget(player)
        except Refused as error:
            refusal = str(error)
        else:
            # A ban goes by the cookie, and this is no way out of one.
            if not why_banned(player):
                cookies.start_afresh(request)
            return redirect(f"{request.path}?forgotten")
    context = {
        "player": Player.objects.filter(id=player).first(),
        "profile": profiles.find(player),
        "page_key": profiles.page_key(player),
        "tables": Table.objects.filter(~is_adjustment(), seats__player=player).distinct().count(),
        "clubs": membership.roles_of(player).count(),
        "chips": chips_of(player),
        "record": record.own(request),
        "forgotten": "forgotten" in request.GET,
        "refusal": refusal,
    }
    return render(request, "me.html", context | listing(request))


def _require_the_player_shown(request: HttpRequest, player: PlayerId) -> None:
    """A stranger has nothing to lose, and may be the second half of a double tap."""
    is_stale = request.POST.get("page_key") not in (None, profiles.page_key(player))
    if is_stale and Player.objects.filter(id=player).exists():
        raise Refused(_ANOTHER_PLAYER)
