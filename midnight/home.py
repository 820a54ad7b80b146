"""The home page, whose one form carries the player's name to wherever they go."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables import entrance, players
from tables.identity import player_id
from tables.modes import MODES
from tables.rules.typed import read_name
from tables.rules.values import Refused


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def home(request: HttpRequest, side: str = "friends") -> HttpResponse:
    me = player_id(request.COOKIES)
    player = players.find(me)
    name, code = request.POST.get("name", player.name), request.POST.get("code", "")
    refusals = {}
    if request.method == "POST":
        field = "name"
        try:
            read_name(name)
            field = "code"
            return _go(request, name, code)
        except Refused as refusal:
            refusals[field] = refusal
    context = {"name": name, "code": code, "colour": player.colour, "refusals": refusals}
    return render(request, "home.html", context | {"seats": players.seats_of(me)})


def _go(request: HttpRequest, name: str, typed_code: str) -> HttpResponse:
    me = player_id(request.COOKIES)
    # Enter names no button: it joins if a code was typed, and starts a table if not.
    where = request.POST.get("go") or ("join" if typed_code.strip() else "friends")
    if where in MODES:
        return redirect("table", entrance.open_table(where, me, name))
    if where == "join":
        code = entrance.known_code(typed_code)
        entrance.join_table(code, me, name)
        return redirect("table", code)
    if where == "find":
        players.sign(me, name)
        return redirect("find")
    raise Refused("That is not a game that we have.")
