"""The two sides of the home page, whose one form carries the player's name to wherever they go."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from dealer.bank import chips_of
from tables import entrance, gate, players
from tables.identity import player_id
from tables.listing import game_just_left, ways_back
from tables.modes import MODES
from tables.rules.typed import read_name
from tables.rules.values import PlayerId, Refused
from tables.screens import colours

LISTS = ("find", "find-dealer")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def home(request: HttpRequest, side: str = "friends") -> HttpResponse:
    """A side is named for the game that its main button starts."""
    me = player_id(request.COOKIES)
    player = players.find(me)
    name, code = request.POST.get("name", player.name), request.POST.get("code", "")
    refusals = {}
    if request.method == "POST":
        # Enter names no button: it joins if a code was typed, and is the main button if not.
        where = request.POST.get("go") or ("join" if code.strip() else side)
        beside = "name"
        try:
            gate.admit(me, read_name(name))
            beside = "code" if where == "join" else "go"
            return _go(where, me, name, code)
        except Refused as refusal:
            refusals[beside] = refusal
    context = {
        "side": side,
        "name": name,
        "code": code,
        "colour": player.colour,
        "picker": colours.picker(player.colour),
        "refusals": refusals,
        "seats": ways_back(me),
        "just_left": game_just_left(me),
        "chips": chips_of(me) if side == "dealer" else None,
    }
    return render(request, "home.html", context)


def _go(where: str, me: PlayerId, name: str, typed_code: str) -> HttpResponse:
    if where in MODES:
        return redirect("table", entrance.open_table(where, me, name))
    if where == "join":
        code = entrance.known_code(typed_code, me)
        entrance.join_table(code, me, name)
        return redirect("table", code)
    if where in LISTS:
        players.sign(me, name)
        return redirect(where)
    raise Refused("That is not a game that we have.")
