"""A party on the television: the lobby, the wall of hands, the leaderboard and the podium."""

from functools import lru_cache

from tables.party.rules import timetable
from tables.party.rules.state import Interval, Lobby, Party, Podium, Round
from tables.party.screens import leaderboard, phone, podium, progress, wording
from tables.rules.game import View
from tables.rules.hand import DICE, Hand
from tables.rules.seating.state import Who
from tables.rules.values import SeatId
from tables.screens import controls, seats
from tables.screens.fragments import (
    LAYOUT,
    Fragment,
    Screen,
    fragment,
    joined,
    place_for,
    printed,
    shared,
)

# The most players for each width of wall, in tiles.
_COLUMNS = {2: 2, 3: 3, 4: 2, 6: 3, 12: 4, 20: 5, 24: 6, 32: 8, 49: 7, 72: 9}
_WIDEST = 10
_NAMED_AT_THE_END = 7
_ONLOOKERS = 24


def screen(view: View[Party]) -> Screen:
    party = view.state
    match phase := party.phase:
        case Lobby():
            drawn = _lobby(party)
        case Round():
            drawn = _wall(party, phase)
        case Interval(last=True):
            drawn = {LAYOUT: fragment("party/tv/countdown"), "clock": progress.clock(party)}
        case Interval():
            drawn = _leaderboard(party, phase)
        case Podium():
            return _podium(party, phase)
    return drawn | {"countdown": wording.countdown(party), "warning": wording.warning(party)}


def _lobby(party: Party) -> Screen:
    tiles = (
        fragment("components/item", inside=_tile(seat.who, "arrived", "", 0))
        for seat in party.players
    )
    return {
        LAYOUT: fragment("party/tv/lobby"),
        "lesson": phone.lesson(party),
        "players": fragment(
            "party/tv/wall", tiles=joined(tiles), columns=_columns(max(len(party.players), 5))
        ),
        "waiting": fragment(
            "party/tv/waiting", count=printed(len(party.players)), text=wording.start(party)
        ),
    }


def _wall(party: Party, round_: Round) -> Screen:
    """Each player is a region, so that a move sends one tile."""
    best, hands = round_.best and round_.best.seat, round_.hands
    tiles = {
        f"tile-{who.seat}": _playing(who, hands.get(who.seat), who.seat == best, seat.sitting_out)
        for seat in party.players
        for who in [seat.who]
    }
    return {
        LAYOUT: fragment("party/tv/round", last=round_.last),
        "pips": progress.pips(party),
        "clock": progress.clock(party),
        "progress": progress.in_full(round_),
        "best": progress.best_hand(party, round_, "party/tv/best"),
        "players": _places_for(party.seating.order, party.runner),
        **tiles,
    }


@shared
def _places_for(order: tuple[SeatId, ...], runner: SeatId | None) -> Fragment:
    places = [place_for(f"tile-{seat}") for seat in order if seat != runner]
    tiles = joined(fragment("components/item", inside=place) for place in places)
    return fragment("party/tv/wall", tiles=tiles, columns=_columns(len(places)))


def _columns(players: int) -> int:
    return next((columns for most, columns in _COLUMNS.items() if players <= most), _WIDEST)


def _playing(who: Who, hand: Hand | None, best: bool, sitting_out: bool) -> Fragment:
    if hand is None:
        return _tile(who, "away", "Away" if sitting_out else "Up next", 0)
    if hand.loose:
        return _tile(who, "rolling", "", DICE - hand.loose)
    if not hand.reach:
        return _tile(who, "missed", "No quali", 0)
    return _tile(who, "leads" if best else "scored", hand.reach, 0)


@lru_cache(4096)
def _tile(who: Who, style: str, note: str | int, kept: int) -> Fragment:
    face, name = seats.face(who), seats.name(who)
    return fragment("party/tv/tile", face=face, name=name, style=style, note=note, kept=kept)


def _leaderboard(party: Party, interval: Interval) -> Screen:
    is_last = party.played + 1 >= timetable.length(party)
    return {
        LAYOUT: fragment("party/tv/leaderboard"),
        "pips": progress.pips(party),
        "players": leaderboard.board(party, None),
        "best": progress.best_hand(party, interval, "party/tv/best"),
        "clock": progress.clock(party),
        "next": controls.text(f"Round {party.played + 1}"),
        "next-note": controls.text("Counts double" if is_last else "Phones ready"),
    }


def _podium(party: Party, phase: Podium) -> Screen:
    standings, seating = phase.standings, party.seating
    onlookers = podium.onlookers(standings, seating, _NAMED_AT_THE_END, _ONLOOKERS)
    return {
        LAYOUT: fragment("party/tv/podium", onlookers=onlookers),
        "result": podium.headline(party, phase, None),
        "players": podium.places(standings, seating, None, _NAMED_AT_THE_END),
        "highlights": podium.highlights(standings, seating, party.options.variant),
    }
