"""Both payout tables, row by row, and setting the bets."""

from collections import Counter
from itertools import pairwise, product

import pytest

from dealer.rules.bets import FIRST_ROLL_BETS, Bet, Bets, first_roll_gain
from dealer.rules.messages import SetBet, SetSideBet, Settled
from tables.rules.moves import Roll
from tests.dealer.harness import DEALER_ROLLS, SIDES, Alone, Dealer


@pytest.mark.parametrize(
    ("player", "dealer", "gain"),
    [
        pytest.param(24, 24, 150, id="a 1·4·24 pays 3 to 2 whatever the dealer does"),
        pytest.param(21, 20, 100, id="higher pays 1 to 1"),
        pytest.param(20, 20, -100, id="a tie is lost"),
        pytest.param(20, 21, -100, id="lower is lost"),
        pytest.param(15, 0, 100, id="only the player qualifies"),
        pytest.param(0, 19, -100, id="only the dealer qualifies"),
        pytest.param(0, 0, 0, id="neither qualifies"),
    ],
)
def test_the_main_bet(player, dealer, gain):
    table = Dealer("Ann")
    table.bet(100)
    table.ready("Ann")
    assert table.chips() == 900
    table.score(player)
    table.dealer_rolls(DEALER_ROLLS[dealer])
    assert table.state.round.dealer.score == dealer
    assert (table.gains(), table.chips()) == ([(Bet.MAIN, gain)], 1000 + gain)


@pytest.mark.parametrize(
    ("bet", "roll", "gain"),
    [
        (Bet.ODD, "111112", 45),
        (Bet.ODD, "111113", -50),
        (Bet.EVEN, "111113", 45),
        (Bet.EVEN, "111112", -50),
        (Bet.TWO_PAIR, "555331", 33),
        (Bet.TWO_PAIR, "112233", 33),
        (Bet.TWO_PAIR, "555521", -50),
        (Bet.TWO_PAIR, "555555", -50),
        (Bet.TWENTY_ONE, "123456", 450),
        (Bet.TWENTY_ONE, "123455", -50),
        (Bet.TWENTY_ONE, "123466", -50),
    ],
)
def test_a_first_roll_bet_is_settled_as_the_dice_land(bet, roll, gain):
    table = Alone()
    table.bet(10, bet)
    table.play_as("Ann", roll)
    assert table.hand_of("Ann").kept == ()
    assert (table.gains(), table.chips()) == ([(bet, gain)], 990 + gain)


def test_later_rolls_do_not_touch_the_first_roll_bets():
    table = Alone()
    table.bet(10, Bet.TWENTY_ONE)
    table.play_as("Ann", "111112/1 66621")
    assert table.gains() == [(Bet.TWENTY_ONE, -50)]


@pytest.mark.parametrize(("dealer", "gain"), [(0, 300), (19, -50)])
def test_dealer_no_quali_pays_6_to_1(dealer, gain):
    table = Alone()
    table.bet(10, Bet.DEALER_NO_QUALI)
    table.score(23)
    table.dealer_rolls(DEALER_ROLLS[dealer])
    assert table.gains() == [(Bet.MAIN, 10), (Bet.DEALER_NO_QUALI, gain)]
    assert table.chips() == 1010 + gain


def test_the_first_roll_bets_over_all_46656_rolls():
    wins = Counter()
    for roll in product(range(1, 7), repeat=6):
        low = sorted(roll)
        paired = {face for face, following in pairwise(low) if face == following}
        due = {
            Bet.ODD: 45 if sum(face in (1, 3, 5) for face in roll) in (1, 3, 5) else -50,
            Bet.EVEN: -50 if sum(face in (1, 3, 5) for face in roll) in (1, 3, 5) else 45,
            Bet.TWO_PAIR: 33 if len(paired) > 1 else -50,
            Bet.TWENTY_ONE: 450 if sum(roll) == 21 else -50,
        }
        assert {bet: first_roll_gain(bet, roll) for bet in FIRST_ROLL_BETS} == due
        wins.update(bet for bet, gain in due.items() if gain > 0)
    assert wins == {Bet.ODD: 23328, Bet.EVEN: 23328, Bet.TWO_PAIR: 25950, Bet.TWENTY_ONE: 4332}


def test_any_mix_of_side_bets_is_allowed_and_stays_set_for_the_next_hand():
    table = Alone()
    table.bet(120, *SIDES)
    assert table.chips() == 1000
    table.score(21)
    table.dealer_rolls("145555")
    assert sorted(bet for bet, _ in table.gains()) == sorted(Bet)
    assert table.state.bets_of(table.seat_id("Ann")) == Bets(120, frozenset(SIDES))
    before = table.chips()
    table.play_as("Ann", "123455")
    assert table.chips() == before - 370 + 95


def test_the_main_bet_is_50_at_first():
    table = Alone()
    table.play_as("Ann", "123455")
    assert table.chips() == 950


@pytest.mark.parametrize("typed", [10, 500, " 20 ", "20.0", "020", "２０"])
def test_a_bet_is_read_as_people_type_it(typed):
    table = Alone()
    table.bet(typed)
    assert table.state.bets_of(1).main == int(float(typed))


@pytest.mark.parametrize("typed", [0, 5, 15, 510, -10, "2,0", "", "ten", 10**30])
def test_any_other_bet_is_refused_with_the_range(typed):
    Alone().refuses("Ann", SetBet(typed), "from 10 to 500, in steps of 10")


def test_the_main_bet_is_not_a_side_bet():
    Alone().refuses("Ann", SetSideBet(Bet.MAIN, on=True), "not a side bet")


def test_a_side_bet_can_be_taken_off_and_setting_it_twice_is_once():
    table = Alone()
    table.bet(None, Bet.ODD)
    table.ignores("Ann", SetSideBet(Bet.ODD, on=True))
    table.send("Ann", SetSideBet(Bet.ODD, on=False))
    assert table.state.bets_of(1) == Bets()


def test_bets_cannot_change_in_a_hand():
    table = Alone()
    table.play_as("Ann", "146662")
    table.refuses("Ann", SetBet(500), "stay as they are")
    table.play_as("Ann", "/146662")
    table.refuses("Ann", SetSideBet(Bet.DEALER_NO_QUALI, on=True), "stay as they are")


def test_bets_that_the_wallet_cannot_cover_are_refused_before_anything_is_staked():
    table = Alone()
    table.bet(100)
    table.leave_with(70)
    table.refuses("Ann", Roll(*table.stamp("Ann")), "come to 100, and you have 70.")
    table.refuses("Ann", SetSideBet(Bet.ODD, on=True), "come to 150, and you have 70.")
    table.bet(90)
    table.bet(70)
    table.refuses("Ann", SetBet(80), "come to 80, and you have 70.")
    table.play_as("Ann", "123455")
    assert (table.chips(), table.told(Settled)) == (0, [])
