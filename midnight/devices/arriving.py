"""Views for the device being added: the link page, and the signed-out notice."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from coach.models import Answer
from dealer.bank import chips_of
from dealer.models import Wallet
from midnight.devices import possessions
from tables import joining
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import ngettext
from tables.live import sign_outs
from tables.models import Event, Player, RecoveryKey
from tables.players import cookies, devices, links, profiles, user_agents
from tables.players.middleware import PlayerRequest, checks_its_own_forms, is_anothers_form
from tables.rules.codes import read_code
from tables.rules.values import PlayerId, Refused

Outcome = dict[str, object] | str
"""The context of a page that asks, or the address to go on to once signed in."""


@checks_its_own_forms
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def link(request: PlayerRequest) -> HttpResponse:
    """The page's script posts the URL fragment. The secret is spent only on confirmation."""
    if request.method != "POST":
        return render(request, "devices/link.html")
    typed = request.POST.get("code", "")
    try:
        outcome = _try(request, links.read(typed))
    except Refused as refusal:
        outcome = {"refusal": refusal, "typed": typed if len(typed) < 20 else ""}
    if isinstance(outcome, str):
        spent = "spends_key" in request.POST
        return redirect(f"{reverse('recovery-key')}?opened" if spent else outcome)
    return render(request, "devices/arrival.html" if request.htmx else "devices/link.html", outcome)


@require_safe
@never_cache
def signed_out(request: PlayerRequest) -> HttpResponse:
    """A table's page comes here when its socket is closed because the device was signed out."""
    if request.signed_out:
        return render(request, "devices/signed_out.html")
    # The browser has become another player in another tab, or its player has been forgotten.
    try:
        return redirect("table", read_code(request.GET.get("table", "")))
    except Refused:
        return redirect("home")


def _try(request: PlayerRequest, secret: str) -> Outcome:
    """Raises Refused."""
    if is_anothers_form(request) and links.has_just_added(request.device):
        # A double tap's second request, with the cookie that the first one set.
        return _onward(request)
    # Rotate the cookie, so that anyone who knew the old one gains nothing.
    token = cookies.derive(request.COOKIES, f"device {secret}")
    device = cookies.device_with(token)
    try:
        outcome = _confirm_or_sign_in(request, secret, device)
    except Refused:
        # A double tap's second request, sent before the first was answered.
        if not links.has_just_added(device):
            raise
        outcome = _onward(request)
    if isinstance(outcome, str):
        request.token = token
    return outcome


def _onward(request: PlayerRequest) -> str:
    """The page that sent the player here, such as a club's, or the table where their seat is."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else reverse("home")


def _confirm_or_sign_in(request: PlayerRequest, secret: str, device: devices.DeviceId) -> Outcome:
    me = request.player
    found = links.find(secret, me)
    player = PlayerId(found.player_id)
    if player == me:
        return {"profile": profiles.find(me), "already": True}
    # Seats that this browser took from that player with That's me. They come along.
    claimed = joining.tables_claimed_from(player, me)
    left_behind = _left_behind(me, claimed)
    # A key that came in the URL is in this browser's history, so it is revoked on use.
    came_in_url = bool(request.htmx) or "spends_key" in request.POST
    spends_key = came_in_url and isinstance(found, RecoveryKey)
    # Ask again if the page was rendered before this browser's player had anything to lose.
    warning_key = profiles.page_key(me) if left_behind else "nothing"
    if request.POST.get("told") != warning_key:
        return {
            "profile": profiles.find(player),
            "secret": secret,
            "told": warning_key,
            "next": reverse("table", args=[claimed[0]]) if claimed else _onward(request),
            "spends_key": spends_key,
            "past": left_behind,
            "was": profiles.find(me),
            "has_way_back": devices.of(me).count() > 1 or links.key_of(me),
        }
    with transaction.atomic():
        evicted = links.use(found, device, user_agents.label(request))
        if spends_key:
            links.revoke_key(player)
        if left_behind:
            devices.sign_out(me, request.device)
    sign_outs.close_sockets(player, evicted)
    sign_outs.close_sockets(me, [request.device])
    for code in claimed:
        joining.rejoin(code, player, me)
    return _onward(request)


def _left_behind(player: PlayerId, claimed: list[str]) -> list[str]:
    """Lists what this player would leave behind, as phrases. Empty if they are not stored."""
    if not Player.objects.filter(id=player).exists():
        return []
    phrases = [_("Your name and your avatar")]
    if seats := len(set(profiles.seats_of(player)) - set(claimed)):
        phrases.append(
            _counted(
                ngettext("Your seat at {count} table", "Your seat at {count} tables", seats), seats
            )
        )
    if hands := Event.objects.filter(player=player).count():
        phrases.append(
            _counted(ngettext("{count} hand played", "{count} hands played", hands), hands)
        )
    if Wallet.objects.filter(player=player).exists():
        chips = chips_of(player)
        phrases.append(
            _counted(
                ngettext("A wallet of {count} chip", "A wallet of {count} chips", chips), chips
            )
        )
    if answers := Answer.objects.filter(player=player).count():
        phrases.append(
            _counted(
                ngettext(
                    "{count} puzzle answered, and your rating",
                    "{count} puzzles answered, and your rating",
                    answers,
                ),
                answers,
            )
        )
    return phrases + possessions.of(player)


def _counted(phrase: str, count: int) -> str:
    return phrase.format(count=formats.number(count))
