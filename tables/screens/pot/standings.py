"""The end of a game."""

from django.template.defaultfilters import pluralize

from tables.rules.codes import spaced
from tables.rules.game import View
from tables.rules.pot.commands import PlayAgain
from tables.rules.pot.state import PotTable, Standing, Standings
from tables.rules.values import Value
from tables.screens import controls, frame, words
from tables.screens.fragments import LAYOUT, Screen, fragment
from tables.screens.invitation import Address


class Place(Value, frozen=True):
    rank: int
    standing: Standing
    me: bool
    left: bool


def screen(view: View[PotTable], standings: Standings, address: Address) -> Screen:
    nets = [standing.net for standing in standings.places]
    places = tuple(
        Place(
            rank=nets.index(standing.net) + 1,
            standing=standing,
            me=standing.who.seat == view.me,
            left=standing.who.seat not in view.state.seating.order,
        )
        for standing in standings.places
    )
    rounds = f"{standings.rounds} round{pluralize(standings.rounds)}"
    return {
        LAYOUT: fragment("tables/pot/standings"),
        "bar": frame.bar("Final standings", f"Table {spaced(address.code)} · {rounds}"),
        "result": fragment("tables/pot/champion", headline=_headline(view, standings), net=nets[0]),
        "players": fragment("tables/pot/places", places=places, level=not nets[0]),
        "action": controls.main_button("Play again", PlayAgain()),
    }


def _headline(view: View[PotTable], standings: Standings) -> str:
    best = standings.places[0]
    if not best.net:
        return "All square"
    if standings.places[1].net == best.net:
        return "A shared win"
    return words.say(best.who, view.me, "[win|wins] the night")
