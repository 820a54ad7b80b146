"""One request counts and judges a bounded part of a player's past, and the page asks for more."""

import pytest

from coach.record import accuracies, tallies
from coach.review import instalments
from coach.solver import situations
from tests.coach.test_my_hands import costs, practise
from tests.support.cookies import player_id
from tests.tables.friends.recap.test_review import play_again

pytestmark = pytest.mark.one_process
COUNTING = "Some games are still being counted."


def play_games(crowd, count):
    """Bob wins each."""
    ann, bob = crowd.between_rounds("Ann Bob")
    ann.tap("EndGame")
    for _ in range(count - 1):
        play_again(crowd, ann, bob, ante=20)
        ann.tap("EndGame")
    return bob.browser


@pytest.mark.parametrize("bound", ["MOST_GAMES", "MOST_HANDS"])
def test_a_long_table_is_counted_over_several_views_and_each_game_once(crowd, monkeypatch, bound):
    bob = player_id(play_games(crowd, 3).cookies)
    monkeypatch.setattr(tallies, bound, 2)
    views = [tallies.totals(bob) for _ in range(5)]
    assert (views[0].games < 3, views[0].is_complete) == (True, False)
    assert (views[-1].games, views[-1].wins, views[-1].hands) == (3, 3, 3)
    assert views[-1].is_complete


def test_the_page_says_so_and_asks_again_until_every_table_is_counted(crowd, monkeypatch):
    ann = practise(crowd, "Ann", "146666").browser
    ann.start_table()
    monkeypatch.setattr(tallies, "MOST_TABLES", 1)
    first, second = ann.get("/me/"), ann.get("/me/")
    assert (COUNTING in first.text, first.html.values("hx-get")) == (True, ["/me/"])
    assert (COUNTING in second.text, second.html.values("hx-get")) == (False, [])


@pytest.fixture
def slow_solves(monkeypatch):
    """Each request has time for one solve, and this process has done none."""
    monkeypatch.setattr(instalments, "MOST_SOLVING", 0)
    return situations._plan.cache_clear


def test_my_hands_reloads_itself_until_every_hand_is_judged(crowd, slow_solves):
    ann = practise(crowd, "Ann", "146622", "146633", "146611").browser
    whole = ann.get("/hands/")
    slow_solves()
    first, second = ann.get("/hands/"), ann.get("/hands/")
    assert ("Reviewing your hands" in first.text, first.headers["Refresh"]) == (True, "0")
    assert ("Refresh" in second.headers, costs(second)) == (False, costs(whole))


def test_accuracy_that_was_cut_short_is_not_remembered_as_whole(crowd, slow_solves):
    ann = practise(crowd, "Ann", "146622", "146633").browser
    slow_solves()
    assert "It is being worked out" in ann.get("/me/").text
    assert "from the last 2 decisions" in ann.get("/me/").text
    assert accuracies.of(player_id(ann.cookies)).decisions == 2
