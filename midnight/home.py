"""The home page and its dealer side. One form submits the name along with any action."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs import tonight
from coach.puzzles import daily
from dealer.bank import chips_of
from tables import joining, profile
from tables.friends.recap.last_game import game_just_left
from tables.listing import people_playing, resumable_tables
from tables.modes import MODES
from tables.players import admission, profiles, zones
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
    """`side` is the name of the mode that a form starts if it names no button."""
    me, player = request.player, request.profile
    name = profiles.name_from(request.POST, player) if "name" in request.POST else player.name
    code = request.POST.get("code", "")
    refusals = {}
    if request.method == "POST":
        action = request.POST.get("go") or ("join" if code.strip() else side)
        if action == "enter":
            # The Enter key joins if a code was typed, and otherwise only saves the name.
            action = "join" if code.strip() else "stay"
        error_field = "name"
        try:
            admission.admit(me, read_name(name))
            error_field = "code" if action == "join" else "go"
            return _go(request, action, me, name)
        except Refused as refusal:
            refusals[error_field] = refusal
    context = name_field(player) | {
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
        "is_stranger": not player.is_stored,
        "has_played": player.is_stored and profiles.has_played(me),
        "daily": daily.progress(player, zones.offset(request.COOKIES)),
        "chips": chips_of(me) if side == "dealer" else None,
    }
    return render(request, "home.html", context | (_ways_back(me) if player.is_stored else {}))


def _ways_back(me: PlayerId) -> dict[str, object]:
    seats = resumable_tables(me)
    return {
        "seats": seats,
        "clubs_playing": tonight.playing_without(me),
        "just_left": game_just_left(me, [seat.code for seat in seats]),
    }


def _go(request: PlayerRequest, action: str, me: PlayerId, name: str) -> HttpResponse:
    if action in MODES:
        return redirect(
            "table", joining.open_table(action, me, name, request.POST.get("token", ""))
        )
    if action == "join":
        code = joining.known_code(request.POST.get("code", ""), me)
        joining.join_table(code, me, name)
        return redirect("table", code)
    if action in (*LISTS, "stay"):
        profile.rename(me, name)
        return redirect(request.path if action == "stay" else action)
    raise Refused("That is not a game that we have.")
