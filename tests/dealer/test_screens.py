"""What the felt says."""

import pytest

from dealer.rules.bets import Bet
from tables.rules.seating.commands import UpdateProfile
from tests.dealer.harness import DEALER_ROLLS, Alone, Dealer, started
from tests.support.client import Html
from tests.tables.screens.simulation import page


def text(table, name="Ann"):
    return Html(page(table, name, table.events)).text


def test_the_rule_and_the_payouts_are_printed_on_the_felt():
    printed = ("Dealer stands on 20", "Win 1 to 1", "1·4·24 pays 3 to 2", "ties lose")
    said = text(Alone())
    assert all(words in said for words in (*printed, "9 to 10", "2 to 3", "9 to 1 ", "6 to 1"))


@pytest.mark.parametrize(
    ("player", "dealer", "verdict"),
    [
        (24, 20, "You win 75 A 1·4·24 pays 3 to 2."),
        (21, 20, "You win 50 Your 21 beats the dealer’s 20."),
        (20, 20, "You lose 50 A tie on 20 goes to the dealer."),
        (20, 21, "You lose 50 The dealer’s 21 beats your 20."),
        (15, 0, "You win 50 The dealer never finds a 1 or a 4."),
        (0, 19, "You lose 50 The dealer’s 19 beats a no quali."),
        (0, 0, "You break even Neither qualifies."),
    ],
)
def test_the_verdict_says_why(player, dealer, verdict):
    table = started("Ann")
    table.score(player)
    table.dealer_rolls(DEALER_ROLLS[dealer])
    assert verdict in text(table)


def test_a_dealer_who_stops_early_shows_the_roll_that_stopped_it():
    table = Alone()
    table.score(23)
    table.dealer_rolls("222333")
    assert "The dealer can reach only 21, short of 23." in text(table)
    assert "2 2 2 3 3 3" in Html(page(table, "Ann")).values("aria-label")


def test_side_bets_that_outweigh_the_main_bet_are_named():
    table = Alone()
    table.bet(10, Bet.TWENTY_ONE)
    table.score(21)
    table.dealer_rolls("145555")
    assert "Down 40 in all Your 21 beats the dealer’s 20. Side bets: −50." in text(table)


def test_the_felt_says_whom_it_is_waiting_for():
    table = Dealer()
    table.ready("Ann", "Bob")
    assert "2 of 3 ready. Waiting for Cy." in text(table)
    assert "Tap Ready, or the round starts without you." in text(table, "Cy")
    table.wait(20)
    table.score(20)
    assert "Waiting for Bob to finish." in text(table)
    assert "You play from the next round." in text(table, "Cy")
    table.go_offline("Bob")
    assert "Bob is offline. The table will move for them." in text(table)


def test_a_player_who_is_short_is_told_what_to_do():
    table = Alone()
    for chips, advice in (30, "come to 50, and you have 30. Lower them."), (9, "Add 1,000 chips"):
        table.leave_with(chips)
        table.connect("Ann")
        assert advice in text(table)


def test_leaving_warns_only_while_a_bet_is_open():
    table = Alone()
    table.bet(100, Bet.ODD, Bet.DEALER_NO_QUALI)
    assert "forfeit" not in text(table)
    table.play_as("Ann", "123456")
    assert "You forfeit the 150 chips" in text(table)


def test_the_dealers_dice_never_have_the_players_colour():
    table = Alone()
    table.send("Ann", UpdateProfile(colour="onyx"))
    felt = Html(page(table, "Ann").partition("<aside")[0])
    trays = [kind for kind in felt.values("class") if "tray" in kind]
    assert trays == ["tray ivory live", "tray onyx live"]


def test_only_a_hand_to_play_calls_the_player():
    table = started()
    table.score(20)
    assert ["data-turn" in page(table, name) for name in ("Ann", "Bob")] == [False, True]
