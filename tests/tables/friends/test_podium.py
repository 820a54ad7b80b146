"""The podium at the end of a game, and the text that Share sends."""

from tables.rules.hosting import EndGame
from tables.rules.seating.commands import UpdateProfile
from tests.support.client import Html
from tests.tables.friends.rules.harness import started
from tests.tables.screens.simulation import ADDRESS, page


def ended(table):
    table.send("Ann", EndGame())
    return Html(page(table, "Ann"))


def shared(html):
    (text,) = html.values("data-text")
    return text.splitlines()


def test_equals_stand_on_steps_of_one_height():
    table = started("Ann Bob Cy Dee")
    table.score(20, 0, 0, 0)
    table.next_round()
    table.score(20, 21, 0, 0)
    html = ended(table)
    assert "podium" in html.values("class")
    assert html.values("data-rank") == ["1", "1", "3", "3"]
    assert shared(html)[1:] == ["🥇 Ann +20", "🥇 Bob +20", "🥉 Cy −20", "🥉 Dee −20"]


def test_a_game_without_a_winner_has_no_podium_and_no_medals():
    table = started("Ann Bob")
    table.score(20, 20)
    html = ended(table)
    assert "podium" not in html.values("class")
    assert shared(html)[1:] == ["1. Ann 0", "1. Bob 0"]


def test_a_winner_who_has_left_keeps_their_step():
    table = started()
    table.score(20, 21, 0)
    table.leave("Bob")
    assert "1 Bob Left +20" in ended(table).text


def test_a_race_is_shared_in_points():
    table = started("Ann Bob", race=True, target=25)
    table.score(20, 12, 10)
    assert shared(Html(page(table, "Bob")))[1:] == ["🥇 Ann 30 pts", "🥈 Bob 12 pts"]


def test_what_is_shared_has_names_as_typed_and_not_the_tables_code():
    table = started("Ann Bob")
    table.send("Ann", UpdateProfile('"><b>%(link)s'))
    table.score(20, 0)
    html = ended(table)
    assert shared(html)[1] == '🥇 "><b>%(link)s +10'
    assert ADDRESS.origin in html.values("data-share")
    assert "K7M" not in " ".join(shared(html))
