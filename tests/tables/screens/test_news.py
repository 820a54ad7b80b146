"""What matters is said on the felt, of a phone and of a big screen, and not only in the log."""

import pytest

from dealer.rules.bets import Bet
from dealer.rules.messages import SetBet, SetSideBet
from tables.friends.rules.commands import Propose
from tables.rules.hosting import AddBot, EndGame
from tables.screens.fragments import in_place
from tests.dealer import harness as dealer
from tests.support.client import Html
from tests.tables.friends.rules.harness import Phone, Pot, between_rounds, started
from tests.tables.rules.harness import player_id
from tests.tables.screens.simulation import seen

BIG_SCREEN = None
viewers = pytest.mark.parametrize("viewer", ["Cy", BIG_SCREEN])


def felt(table, viewer, events=(), region="layout"):
    """The words of a region, and of the cues that these events bring."""
    news = seen(table, viewer and player_id(viewer), events)
    return Html(" ".join([in_place(region, news.regions), *(cue.html for cue in news.cues)])).text


def since(table, action):
    known = len(table.events)
    action()
    return table.events[known:]


@viewers
def test_a_leaver_the_fallen_score_and_the_new_host_are_all_announced(viewer):
    table = started("Ann Bob Di Cy")
    table.score(18, 22)
    words = felt(table, viewer, since(table, lambda: table.leave("Bob")))
    assert "Bob leaves. The score to beat falls to 18." in words
    words = felt(table, viewer, since(table, lambda: table.leave("Ann")))
    for news in "Ann leaves.", "Di is the host now.", "There is no score to beat now.":
        assert news in words
    assert "Host Di" in felt(table, viewer)


@viewers
def test_the_call_on_a_covered_die_is_announced(viewer):
    table = started(tops_or_bottoms=True)
    events = since(table, lambda: table.play("146663/14666 ?2/bottom"))
    assert "Ann calls bottom: a 5." in felt(table, viewer, events)


@viewers
def test_an_open_vote_is_shown(viewer):
    table = between_rounds()
    table.send("Bob", Propose(50))
    words = felt(table, viewer)
    assert "Bob proposes an ante of 50." in words
    assert ("Agree" in words) == bool(viewer)


@viewers
def test_an_offline_player_on_turn_is_called_so(viewer):
    table = started()
    table.go_offline("Ann")
    assert "Ann is offline." in felt(table, viewer)


@viewers
def test_the_countdown_to_sitting_out_is_put_in_words(viewer):
    table = between_rounds()
    table.ready("Ann", "Cy")
    assert "Waiting for Bob, who will sit out" in felt(table, viewer)
    assert "Tap Ready, or you will sit out." in felt(table, "Bob")


@viewers
def test_a_bet_that_was_not_taken_says_why(viewer):
    table = dealer.Dealer()
    table.ready("Bob")
    table.leave_with(20, "Bob")
    events = since(table, lambda: table.ready("Ann", "Cy"))
    assert "Bob cannot cover their bets" in felt(table, viewer, events)
    assert "Those bets come to 50, and you have 20." in felt(table, "Bob")


def test_a_race_that_is_ended_early_has_no_winner_but_one_who_was_ahead():
    table = started(race=True, target=50)
    table.score(10, 18, 12)
    table.leave("Bob")
    table.send("Ann", EndGame())
    assert "Cy was ahead" in felt(table, "Ann")
    assert "win" not in felt(table, "Ann", table.events[-2:])


def test_after_a_no_quali_the_felt_says_whose_miss_would_save_the_stake():
    table = dealer.Alone()
    table.score(0)
    assert "The dealer’s turn. If it misses too, your stake comes back." in felt(table, "Ann")


@pytest.mark.parametrize(
    ("changes", "region"),
    [
        ([SetSideBet(Bet.ODD, on=False)], "bet-odd"),
        ([SetSideBet(Bet.ODD, on=False), SetSideBet(Bet.ODD, on=True)], "bet-odd"),
        ([SetBet(60), SetBet(50)], "main-bet"),
    ],
)
def test_a_spot_stops_saying_how_it_went_once_its_bet_is_changed(changes, region):
    table = dealer.Alone()
    table.bet(50, Bet.ODD, Bet.EVEN)
    table.score(24)
    assert "Won +" in felt(table, "Ann", region=region)
    for change in changes:
        table.send("Ann", change)
    assert "Won" not in felt(table, "Ann", region=region)
    assert "Lost −50" in felt(table, "Ann", region="bet-even")


def test_nobody_on_one_phone_is_offline_while_its_page_is_drawn():
    table = started(kind=Phone)
    table.go_offline("Ann")
    assert "Offline" not in felt(table, "Ann")


def alone_with_a_bot():
    table = Pot("Ann")
    table.send("Ann", AddBot("casual"))
    return table


def standings():
    table = between_rounds()
    table.send("Ann", EndGame())
    return table


@pytest.mark.parametrize(
    ("reach", "warning"),
    [
        (Pot, "You give up your seat."),
        (started, "Your ante stays in the pot"),
        (between_rounds, "you will have to ask to come back"),
        (standings, "You give up your seat."),
        (alone_with_a_bot, "the table closes for good"),
        (lambda: between_rounds(kind=Phone), "This ends the game for everyone."),
        (dealer.Dealer, "You give up your seat."),
        (lambda: dealer.Dealer("Ann"), "the table closes for good"),
    ],
)
def test_the_arrow_says_what_would_be_lost(reach, warning):
    assert warning in felt(reach(), "Ann", region="bar")


@pytest.mark.parametrize(
    ("score", "told"), [(24, "Casual bot is cooked."), (0, "Casual bot has a no quali.")]
)
def test_a_bots_miss_is_told_in_words_that_fit_one_line_of_a_phone(score, told):
    table = Pot("Ann")
    table.send("Ann", AddBot("casual"))
    table.start()
    table.score(score)
    table.dice.script("222222 22222 2222 222 22 2")
    assert told in felt(table, "Ann", since(table, lambda: table.wait(10)))
