"""The two sides of the home page, whose one form carries the player's name to wherever they go."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs import tonight
from coach.puzzles import daily, days
from dealer.bank import chips_of
from tables import joining, profile
from tables.friends.recap.last_game import game_just_left
from tables.listing import asking_at, people_playing, ways_back
from tables.modes import MODES
from tables.players import admission, profiles
from tables.players.middleware import PlayerRequest
from tables.rules.codes import read_code
from tables.rules.parsing import read_name
from tables.rules.seating.membership import NoRoom
from tables.rules.values import PlayerId, Refused
from tables.screens import avatars, colours
from tables.views import name_field

LISTS = ("find", "find-dealer")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def home(request: PlayerRequest, side: str = "friends") -> HttpResponse:
    """A side is named for the game that its main button starts."""
    me = request.player
    player = profiles.find(me)
    name = profiles.name_from(request.POST, me) if "name" in request.POST else player.name
    code = request.POST.get("code", "")
    refusals = {}
    if request.method == "POST":
        where = request.POST.get("go") or ("join" if code.strip() else side)
        if where == "enter":
            # The Enter key joins if a code was typed, and otherwise only saves the name.
            where = "join" if code.strip() else "stay"
        beside = "name"
        try:
            admission.admit(me, read_name(name))
            beside = "code" if where == "join" else "go"
            return _go(request, where, me, name)
        except Refused as refusal:
            refusals[beside] = refusal
    context = name_field(me) | {
        "side": side,
        "name": name,
        "code": code,
        "colour": player.colour,
        "picker": colours.picker(player.colour),
        "avatar": player.avatar,
        "avatar_picker": avatars.picker(player.avatar, player.colour),
        "refusals": refusals,
        "watchable": read_code(code) if isinstance(refusals.get("code"), NoRoom) else None,
        "playing": people_playing(),
        "is_stranger": player.created_at is None,
        "seats": ways_back(me),
        "asking": asking_at(me),
        "clubs_playing": tonight.playing_without(me),
        "just_left": game_just_left(me),
        "daily": daily.progress(me, days.today(request.COOKIES)),
        "chips": chips_of(me) if side == "dealer" else None,
    }
    return render(request, "home.html", context)


def _go(request: PlayerRequest, where: str, me: PlayerId, name: str) -> HttpResponse:
    if where in MODES:
        return redirect("table", joining.open_table(where, me, name, request.POST.get("token", "")))
    if where == "join":
        code = joining.known_code(request.POST.get("code", ""), me)
        joining.join_table(code, me, name)
        return redirect("table", code)
    if where in (*LISTS, "stay"):
        profile.rename(me, name)
        return redirect(request.path if where == "stay" else where)
    raise Refused("That is not a game that we have.")
