"""The review of a table that many have passed through, and of a race that was cut short."""

import pytest
from django.template.loader import render_to_string

from tables.friends.recap.recap import recap
from tables.friends.screens.standings import MOST_PLACES, places
from tables.rules.seating.state import SEATS
from tests.tables.friends.recap.harness import play_round, played, record, so_far
from tests.tables.friends.rules.harness import started


def passed_through(guests, **options):
    """Each guest plays Ann and Bob for one round, and leaves."""
    table = started("Ann Bob", **options)
    for number in range(guests):
        table.let_in(name := f"Guest {number}")
        play_round(table, {"Ann": 0, "Bob": 0, name: 4})
        if table.seat_id(name) not in table.state.totals:
            play_round(table, {"Ann": 0, "Bob": 0, name: 4})
        table.leave(name)
    return record(table)


@pytest.mark.parametrize("race", [False, True])
def test_the_review_grows_no_faster_than_the_hands_played(race):
    def size(game):
        html = render_to_string(
            "friends/recap/recap.html", recap(game) | {"code": "A", "round_id": 1}
        )
        return len(html) / len(game.parts)

    few, many = (passed_through(guests, race=race) for guests in (15, 60))
    assert size(many) <= size(few)
    assert len(recap(many)["chart"].lines) == SEATS
    assert {"Ann", "Bob"} < {who.name for who in many.top_players}


def test_the_standings_list_the_first_few_dozen_and_the_reader():
    standings = passed_through(60).standings
    last = standings.places[-1].who.seat
    assert [place.me for place in places(standings, last)] == [False] * MOST_PLACES + [True]


def test_a_round_that_nobody_rolled_is_in_no_average():
    table = played("Ann Bob Cy", (10, 18, 12), race=True, target=50)
    table.leave("Bob")
    assert [table.name(seat) for seat in so_far(table).winners] == ["Cy"]
    game = record(table)
    _, average, _ = recap(game)["highlights"]
    assert (len(game.rounds), average.figure, average.people[0].name) == (1, "18.0", "Bob")


def test_a_race_that_is_ended_before_any_roll_can_be_reviewed():
    game = record(started("Ann Bob", race=True))
    html = render_to_string("friends/recap/recap.html", recap(game) | {"code": "A", "round_id": 1})
    assert "Nobody scored" in html
