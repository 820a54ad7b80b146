"""On a browser that is to become a player: the link's page, and word that it was signed out."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from coach.models import Answer
from dealer.bank import chips_of
from dealer.models import Wallet
from midnight.devices import possessions
from tables.live import sign_outs
from tables.models import Event, Player, RecoveryKey
from tables.players import cookies, devices, links, profiles, user_agents
from tables.players.middleware import PlayerRequest, checks_its_own_forms, is_anothers_form
from tables.rules.codes import read_code
from tables.rules.values import PlayerId, Refused


@checks_its_own_forms
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def link(request: PlayerRequest) -> HttpResponse:
    """The page's script posts what follows the #. Only the form that names the player uses it."""
    if request.method != "POST":
        return render(request, "devices/link.html")
    typed = request.POST.get("code", "")
    try:
        context = _try(request, links.read(typed))
    except Refused as refusal:
        context = {"refusal": refusal, "typed": typed if len(typed) < 20 else ""}
    if context is None:
        spent = "spends_key" in request.POST
        return redirect(f"{reverse('recovery-key')}?opened" if spent else "home")
    return render(request, "devices/arrival.html" if request.htmx else "devices/link.html", context)


@require_safe
@never_cache
def signed_out(request: PlayerRequest) -> HttpResponse:
    """Where a table's page goes when its socket is closed for that reason."""
    if request.signed_out:
        return render(request, "devices/signed_out.html")
    # The browser has become another player in another tab, or its player has been forgotten.
    try:
        return redirect("table", read_code(request.GET.get("table", "")))
    except Refused:
        return redirect("home")


def _try(request: PlayerRequest, secret: str) -> dict[str, object] | None:
    """Gives what to ask the visitor, or None once the browser is the player. Raises Refused."""
    if is_anothers_form(request) and links.has_just_added(request.device):
        return None  # The second half of a double tap, with the cookie that the first was given.
    # A new cookie, so that whoever may have known the old one gains nothing.
    token = cookies.derive(request.COOKIES, f"device {secret}")
    device = cookies.device_with(token)
    try:
        question = _ask_or_use(request, secret, device)
    except Refused:
        # The second half of a double tap, sent before the first had been answered.
        if not links.has_just_added(device):
            raise
        question = None
    if question is None:
        request.token = token
    return question


def _ask_or_use(
    request: PlayerRequest, secret: str, device: devices.DeviceId
) -> dict[str, object] | None:
    me = request.player
    found = links.find(secret, me)
    player = PlayerId(found.player_id)
    if player == me:
        return {"profile": profiles.find(me), "already": True}
    past = _past(me)
    # A key that came in the page's address is in this browser's history, so it works only once.
    was_opened = bool(request.htmx) or "spends_key" in request.POST
    spends_key = was_opened and isinstance(found, RecoveryKey)
    # A page left open may have been drawn before this browser had a past.
    told = profiles.page_key(me) if past else "nothing"
    if request.POST.get("told") != told:
        return {
            "profile": profiles.find(player),
            "secret": secret,
            "told": told,
            "spends_key": spends_key,
            "past": past,
            "was": profiles.find(me),
            "has_way_back": devices.of(me).count() > 1 or links.key_of(me),
        }
    with transaction.atomic():
        evicted = links.use(found, device, user_agents.label(request))
        if spends_key:
            links.revoke_key(player)
        if past:
            devices.sign_out(me, request.device)
    sign_outs.close_sockets(player, evicted)
    sign_outs.close_sockets(me, [request.device])
    return None


def _past(player: PlayerId) -> list[str]:
    """What this player has, in phrases. A stranger has nothing."""
    if not Player.objects.filter(id=player).exists():
        return []
    past = ["Your name and your avatar"]
    if seats := len(profiles.seats_of(player)):
        past.append(f"Your seat at {seats} table{pluralize(seats)}")
    if hands := Event.objects.filter(player=player).count():
        past.append(f"{hands:,} hand{pluralize(hands)} played")
    if Wallet.objects.filter(player=player).exists():
        past.append(f"A wallet of {chips_of(player):,} chips")
    if answers := Answer.objects.filter(player=player).count():
        past.append(f"{answers:,} puzzle{pluralize(answers)} answered, and your rating")
    return past + possessions.of(player)
