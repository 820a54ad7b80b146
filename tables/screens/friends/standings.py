"""The end of a game."""

from collections.abc import Container

from django.template.defaultfilters import pluralize

from tables.rules.codes import spaced
from tables.rules.friends.commands import PlayAgain
from tables.rules.friends.state import FriendsTable, Standing, Standings
from tables.rules.game import View
from tables.rules.values import SeatId, Value
from tables.screens import controls, frame, words
from tables.screens.fragments import LAYOUT, Screen, fragment
from tables.screens.invitation import Address


class Place(Value, frozen=True):
    rank: int
    standing: Standing
    won: bool
    me: bool
    left: bool


def screen(view: View[FriendsTable], standings: Standings, address: Address) -> Screen:
    rounds = f"{standings.rounds} round{pluralize(standings.rounds)}"
    where = "One phone" if view.holds_the_phone else f"Table {spaced(address.code)}"
    return {
        LAYOUT: fragment(
            "tables/friends/standings", code=address.code, round_id=view.state.round_id
        ),
        "bar": frame.bar("Final standings", f"{where} · {rounds}"),
        **outcome(view, standings),
        "action": controls.main_button("Play again", PlayAgain()),
    }


def on_the_big_screen(view: View[FriendsTable], standings: Standings) -> Screen:
    return {LAYOUT: fragment("tables/night/tv")} | outcome(view, standings)


def outcome(view: View[FriendsTable], standings: Standings) -> Screen:
    return {
        "result": fragment(
            "tables/friends/champion",
            headline=_headline(view, standings),
            total=standings.places[0].total,
            race=standings.race,
        ),
        "players": fragment(
            "tables/friends/places",
            places=places(standings, view.me, gone=view.state.seating.absent),
            race=standings.race,
        ),
    }


def places(
    standings: Standings, me: SeatId | None, gone: Container[SeatId] = ()
) -> tuple[Place, ...]:
    """Equals share a rank."""
    keys = [(place.who.seat in standings.winners, place.total) for place in standings.places]
    return tuple(
        Place(
            rank=keys.index(key) + 1,
            standing=standing,
            won=standing.who.seat in standings.winners,
            me=standing.who.seat == me,
            left=standing.who.seat in gone,
        )
        for key, standing in zip(keys, standings.places, strict=True)
    )


def _headline(view: View[FriendsTable], standings: Standings) -> str:
    if len(standings.winners) != 1:
        return "A shared win" if standings.winners else "All square"
    what = "race" if standings.race else "night"
    return words.say(standings.places[0].who, view.me, "[win|wins] the {}", what)
