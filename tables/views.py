"""A table's page, its few forms, and Find a table."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables import entrance, players
from tables.identity import player_id
from tables.limits import TooMuch
from tables.listing import public_tables
from tables.live import path, store
from tables.live.viewer import Viewer
from tables.models import Table
from tables.modes import MODES
from tables.rules.seating.commands import Leave
from tables.rules.values import PlayerId, Refused
from tables.screens.invitation import Address

TableView = Callable[..., HttpResponse]


def at_a_table(view: TableView) -> TableView:
    """Hand the view a table's true code, however it was typed in the address."""

    @wraps(view)
    def found(request: HttpRequest, code: str, **address: object) -> HttpResponse:
        try:
            code = entrance.known_code(code, player_id(request.COOKIES))
        except TooMuch as refusal:
            context = {"title": "Not just now", "text": refusal}
            return render(request, "notice.html", context, status=429)
        except Refused as refusal:
            context = {"title": "No such table", "text": refusal}
            return render(request, "notice.html", context, status=404)
        return view(request, code, **address)

    return found


@require_safe
@never_cache
@at_a_table
def table(request: HttpRequest, code: str) -> HttpResponse:
    if request.path != (proper := reverse("table", args=[code])):
        return redirect(proper)
    me = player_id(request.COOKIES)
    context = _as_it_stands(request, code, me) | {"name": players.find(me).name}
    return render(request, "tables/table.html", context)


@require_safe
@never_cache
@at_a_table
def big_screen(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "tables/tv/page.html", _as_it_stands(request, code, None))


@require_POST
@at_a_table
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        entrance.join_table(code, player_id(request.COOKIES), request.POST.get("name", ""))
    except Refused as refusal:
        return _answer(request, code, str(refusal))
    return _answer(request, code)


@require_POST
@at_a_table
def rename(request: HttpRequest, code: str) -> HttpResponse:
    try:
        players.sign(player_id(request.COOKIES), request.POST.get("name", ""))
    except Refused as refusal:
        return _answer(request, code, str(refusal))
    return _answer(request, code)


@require_POST
def colour(request: HttpRequest) -> HttpResponse:
    try:
        players.paint(player_id(request.COOKIES), request.POST.get("colour", ""))
    except Refused as refusal:
        return render(request, "components/refusal.html", {"refusal": refusal})
    return HttpResponse()


@require_POST
@at_a_table
def leave(request: HttpRequest, code: str) -> HttpResponse:
    # Whoever has no seat to give up still wants to go home.
    with suppress(Refused):
        async_to_sync(path.play)(code, Leave(), player_id(request.COOKIES))
    return redirect(MODES[Table.objects.values_list("game", flat=True).get(code=code)].home)


@require_safe
@never_cache
def find(request: HttpRequest, game: str) -> HttpResponse:
    page = "tables/find_list.html" if getattr(request, "htmx", False) else "tables/find.html"
    context = {"tables": list(public_tables(game)), "game": game, "mode": MODES[game]}
    return render(request, page, context | {"name": players.find(player_id(request.COOKIES)).name})


def _as_it_stands(request: HttpRequest, code: str, player: PlayerId | None) -> dict[str, object]:
    address = Address.of(code, f"{request.scheme}://{request.get_host()}")
    update = store.read(code)
    news = Viewer(player, address).see(update)
    mode, state = MODES[update.game], update.state
    return {
        "address": address,
        "update": update,
        "mode": mode,
        "regions": news.regions,
        "log": news.log,
        "description": mode.describe(state),
        "host": state.seating.who(state.seating.host),
        "solo": state.seating.solo,
        "inviting": not (state.seating.solo or state.seating.closed),
    }


def _answer(request: HttpRequest, code: str, refusal: str = "") -> HttpResponse:
    """The words to put beside the form. What a success changes comes over the socket."""
    if not getattr(request, "htmx", False) and not refusal:
        return redirect("table", code)
    return render(request, "components/refusal.html", {"refusal": refusal})
