"""A party on the television: the lobby, the wall of hands, the leaderboard and the finale."""

from itertools import islice

from tables.language.current import gettext as _
from tables.party.rules import timetable
from tables.party.rules.state import Interval, Lobby, Party, Podium, Reveal, Round
from tables.party.screens import finale, guests, leaderboard, phone, podium, progress, wall, wording
from tables.rules.game import View
from tables.screens import controls
from tables.screens.fragments import LAYOUT, NOTHING, Screen, fragment

# How many leaders get a bar when the leaderboard has no room for everyone.
_LEADERS = 5
_NAMED_AT_THE_END = 7
_ONLOOKERS = 24
_NO_INVITATION = {"invitation": NOTHING}


def screen(view: View[Party]) -> Screen:
    party = view.state
    match phase := party.phase:
        case Lobby():
            drawn = _lobby(party)
        case Round():
            drawn = _round(party, phase)
        case Interval(last=False):
            drawn = _leaderboard(party, phase)
        case Interval():
            return finale.countdown(party) | _NO_INVITATION
        case Reveal(place=None):
            return finale.greeting(party) | _NO_INVITATION
        case Reveal() | Podium():
            return _podium(party, phase) | _NO_INVITATION
    return drawn | {"countdown": wording.countdown(party), "warning": wording.warning(party)}


def _lobby(party: Party) -> Screen:
    return {
        LAYOUT: fragment("party/tv/lobby"),
        "lesson": phone.lesson(party),
        "players": wall.arrivals(party),
        "welcome": guests.welcome(party),
        "waiting": fragment(
            "party/tv/lobby#waiting", count=len(party.players), text=wording.start(party)
        ),
    }


def _round(party: Party, round_: Round) -> Screen:
    return {
        LAYOUT: fragment("party/tv/round", last=round_.last),
        "pips": progress.pips(party),
        "clock": progress.clock(party),
        "progress": progress.in_full(round_),
        "best": progress.ahead(party, round_, "party/tv/best"),
        **wall.hands(party, round_),
    }


def _leaderboard(party: Party, interval: Interval) -> Screen:
    is_last = party.played + 1 >= timetable.length(party)
    crowded = len(party.places.keys() | {seat.id for seat in party.players}) > leaderboard.ROWS
    leaders = _LEADERS if crowded else leaderboard.ROWS
    return {
        LAYOUT: fragment("party/tv/leaderboard", crowded=crowded),
        "pips": progress.pips(party),
        "players": leaderboard.board(party, None, leaders),
        "others": wall.behind(party, islice(party.places, leaders)),
        "best": progress.ahead(party, interval, "party/tv/best"),
        "clock": progress.clock(party),
        "next": controls.text(_("Round {number}").format(number=party.played + 1)),
        "next-note": controls.text(_("Counts double") if is_last else _("Phones ready")),
    }


def _podium(party: Party, phase: Reveal | Podium) -> Screen:
    standings, seating, afterwards = phase.standings, party.seating, NOTHING
    if isinstance(phase, Podium):
        # Relative to the big screen's own address, /t/CODE/tv.
        judged = podium.awaited("standouts")
        afterwards = fragment(
            "party/tv/podium#afterwards",
            highlights=podium.highlights(standings, seating, party.options.variant, judged),
            onlookers=podium.onlookers(standings, seating, _NAMED_AT_THE_END, _ONLOOKERS),
        )
    return {
        LAYOUT: fragment("party/tv/podium"),
        **podium.ceremony(party, phase, None, _NAMED_AT_THE_END),
        "afterwards": afterwards,
    }
