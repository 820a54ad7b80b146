"""A table's page, its few forms, and Find a table."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from asgiref.sync import async_to_sync
from csp.constants import SELF
from csp.decorators import csp_update
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from tables import joining, profile
from tables.language.current import gettext as _
from tables.listing import public_tables
from tables.live import dispatch
from tables.live.viewer import Viewer
from tables.models import Table
from tables.modes import MODES
from tables.players import admission, profiles
from tables.players.limits import LimitExceeded
from tables.players.middleware import PlayerRequest
from tables.players.profiles import Profile
from tables.rules.codes import ALPHABET, LENGTH
from tables.rules.seating.commands import Leave
from tables.rules.values import PlayerId, Refused, SeatId
from tables.screens import release
from tables.screens.invitation import Address, origin_of
from tables.storage import store

TableView = Callable[..., HttpResponse]


def at_a_table(view: TableView) -> TableView:
    """Passes the view the table's canonical code, or renders an error page if the lookup fails."""

    @wraps(view)
    def found(request: PlayerRequest, code: str, **address: object) -> HttpResponse:
        try:
            code = joining.known_code(f"/t/{code}", request.player)
        except LimitExceeded as refusal:
            context = {"title": _("Not just now"), "text": refusal}
            return render(request, "notice.html", context, status=429)
        except Refused as refusal:
            context = {"title": _("No such table"), "text": refusal}
            return render(request, "notice.html", context, status=404)
        return view(request, code, **address)

    return found


@require_safe
@never_cache
@at_a_table
def table(request: PlayerRequest, code: str) -> HttpResponse:
    if request.path != (canonical := reverse("table", args=[code])):
        return redirect(canonical)
    me = request.player
    context = _page_context(request, code, me)
    context |= name_field(request.profile, own_only=context["mode"].asks_name)
    return render(request, "tables/table.html", context)


@require_safe
@never_cache
def big_screen(request: PlayerRequest, code: str, key: str | None = None) -> HttpResponseBase:
    try:
        code = joining.known_code(f"/t/{code}", request.player)
    except Refused as refusal:
        status = 429 if isinstance(refusal, LimitExceeded) else 404
        return _code_keypad(request, refusal=str(refusal), status=status)
    context = _page_context(request, code, None, key) | {"key": key}
    page = render(request, "tables/tv/page.html", context)
    # The policy depends on the request, so the decorator is applied to this one response.
    return csp_update({"connect-src": [SELF, *_socket_origins(request)]})(lambda _: page)(request)


@require_safe
@never_cache
def choose_big_screen(request: PlayerRequest) -> HttpResponse:
    """For a television, on which a code is easier to type than an address."""
    if (typed := request.GET.get("code")) is None:
        return _code_keypad(request)
    try:
        return redirect("tv", joining.known_code(typed, request.player))
    except Refused as refusal:
        return _code_keypad(request, typed, str(refusal))


@require_POST
@at_a_table
def join(request: PlayerRequest, code: str, seat: SeatId | None = None) -> HttpResponse:
    """Joins the table or, with a `seat`, claims that seat."""
    me = request.player
    if seat is None and request.POST.get("shown") == "" == request.POST.get("name", "").strip():
        return _answer(request, code, _("Type your name first, so that the others know you."))
    try:
        joining.join_table(code, me, profiles.name_from(request.POST, request.profile), seat)
    except Refused as refusal:
        return _answer(request, code, str(refusal))
    return _answer(request, code)


@require_POST
def name(request: PlayerRequest) -> HttpResponse:
    return _change_profile(request, profile.rename, "name")


@require_POST
def colour(request: PlayerRequest) -> HttpResponse:
    return _change_profile(request, profile.set_colour, "colour")


@require_POST
def avatar(request: PlayerRequest) -> HttpResponse:
    return _change_profile(request, profile.set_avatar, "avatar")


@require_POST
@at_a_table
def leave(request: PlayerRequest, code: str) -> HttpResponse:
    # A visitor with no seat is refused, but should still be sent home.
    with suppress(Refused):
        async_to_sync(dispatch.play)(code, Leave(), request.player)
    return redirect(MODES[Table.objects.values_list("game", flat=True).get(code=code)].home)


@require_safe
@never_cache
def find(request: PlayerRequest, game: str, play_now: str = "") -> HttpResponse:
    """`play_now` is a game that is listed too, and is offered when the list is empty."""
    if request.htmx and request.GET.get("release") != release.current():
        return HttpResponseClientRefresh()
    page = "tables/find_list.html" if request.htmx else "tables/find.html"
    context = {
        "tables": list(public_tables(game, play_now)),
        "game": game,
        "mode": MODES[game],
        "play_now": play_now,
    }
    return render(request, page, context)


def name_field(profile: Profile, *, own_only: bool = False) -> dict[str, object]:
    """What `components/name_field.html` needs, in a form that may be left open.

    With `own_only`, the field is empty where it would have offered a generated name.
    """
    shown = profile.own_name if own_only else profile.name
    return {"name": shown, "shown": shown, "tracks_name": True}


def _change_profile(
    request: PlayerRequest, change: Callable[[PlayerId, str], object], field: str
) -> HttpResponse:
    """Responds with the refusal's text, or with an empty body on success."""
    try:
        change(request.player, request.POST.get(field, ""))
    except Refused as refusal:
        return render(request, "components/text.html", {"text": refusal})
    return HttpResponse()


def _code_keypad(
    request: PlayerRequest, typed: str = "", refusal: str = "", status: int = 200
) -> HttpResponse:
    context = {"code": typed, "refusal": refusal, "alphabet": ALPHABET, "length": LENGTH}
    return render(request, "tables/tv/choose.html", context, status=status)


def _socket_origins(request: PlayerRequest) -> list[str]:
    """In Chromium 69, CSP's 'self' does not cover the page's own WebSocket."""
    host = request.get_host()
    # A policy has no way to name an IPv6 address.
    return [] if host.startswith("[") else [f"ws://{host}", f"wss://{host}"]


def _page_context(
    request: PlayerRequest, code: str, player: PlayerId | None, key: str | None = None
) -> dict[str, Any]:
    address = Address(code, origin_of(request))
    update = store.read(code)
    venue = admission.venue_of(code, player) if player else None
    news = Viewer(player, address, has_key=address.opens_with(key), invited=bool(venue)).see(update)
    mode, state = MODES[update.game], update.state.public
    return {
        "address": address,
        "venue": venue,
        "offers_to_tell": not state.round_id
        and update.state.seating.owned_by(player) == state.seating.host,
        "version": update.version,
        "now": update.now,
        "mode": mode,
        "regions": news.regions,
        "log": news.log,
        "description": mode.describe(state),
        "host": None if state.seating.hostless else state.seating.who(state.seating.host),
        "solo": state.seating.solo,
        "inviting": not (state.seating.solo or state.seating.closed),
    }


def _answer(request: PlayerRequest, code: str, refusal: str = "") -> HttpResponse:
    """Responds with the text to show beside the form. A success is shown through the socket."""
    if not request.htmx and not refusal:
        return redirect("table", code)
    return render(request, "components/text.html", {"text": refusal})
