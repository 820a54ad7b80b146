"""A hand against the dealer alone, the dealer's play, and the top-up."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from coach.solver.dealer import dealers_play
from coach.solver.trays import keeps, rolls
from dealer.rules.bets import Bet
from dealer.rules.messages import TopUp
from dealer.rules.rounds import DEALERS_PACE
from dealer.rules.state import DEALER
from tables.rules.commitments import Revealed
from tables.rules.hand import Variant, reach
from tables.rules.moves import HandEnded, Keep, Kept, Roll, Rolled, Wager
from tables.rules.seating.commands import Eject, Join, Ready, SetPrivate, Shut, Tick
from tests.dealer.harness import DEALER_ROLLS, Alone
from tests.tables.rules.harness import player_id


def dealers(table, kind):
    return [event for event in table.told(kind) if event.who == DEALER]


def test_the_player_is_never_cooked_and_never_has_a_covered_die():
    table = Alone()
    table.play_as("Ann", "222335/22233 5")
    hand = table.hand_of("Ann")
    assert (hand.roll, hand.covered, hand.cooked, hand.variant) == ((5,), False, False, "1-4")


@pytest.mark.parametrize("hand", ["664166", "146623/1466 66", "666623/6666 41"])
def test_a_roll_that_completes_a_1_4_24_is_kept_and_paid_as_it_lands(hand):
    table = Alone()
    table.play_as("Ann", hand)
    assert table.chips() == 1075
    assert (table.state.in_play, table.due_at, dealers(table, Rolled)) == (False, None, [])
    [ended] = table.told(HandEnded)
    assert ended.hand.unattended == (len(ended.hand.keeps) - 1,)


def test_the_end_of_a_hand_tells_what_was_bet_on_it():
    table = Alone()
    table.bet(120)
    table.score(20)
    [ended] = table.told(HandEnded)
    assert (ended.played_for, ended.hand.unattended) == (Wager(120), ())


def test_the_dealer_rolls_one_roll_at_a_time_and_none_before_it_is_due():
    table = Alone()
    table.score(15)
    table.dice.script("146661 1")
    for rolled in range(2):
        table.wait(DEALERS_PACE - 0.25)
        table.ignores(None, Tick())
        assert len(dealers(table, Rolled)) == rolled
        assert len(table.dice.waiting) == 2 - rolled
        table.wait(0.25)
    assert table.gains() == []
    table.wait(DEALERS_PACE)
    assert table.gains() == [(Bet.MAIN, -50)]


def test_the_dealer_stops_as_soon_as_it_cannot_reach_the_players_score():
    table = Alone()
    table.score(23)
    table.dealer_rolls("222333")
    assert (table.state.round.dealer.cooked, table.chips()) == (True, 1050)


def test_a_tie_within_reach_is_enough_for_the_dealer_to_go_on():
    table = Alone()
    table.score(21)
    table.dealer_rolls("222333 14666")
    assert (table.state.round.dealer.score, table.chips()) == (21, 950)


def test_against_a_no_quali_the_dealer_plays_to_the_end():
    table = Alone()
    table.score(0)
    table.dealer_rolls(DEALER_ROLLS[0])
    assert (table.state.round.dealer.loose, table.chips()) == (0, 1000)


@pytest.mark.parametrize("score", [23, 24])
def test_with_dealer_no_quali_on_the_dealer_always_plays_to_the_end(score):
    table = Alone()
    table.bet(None, Bet.DEALER_NO_QUALI)
    table.score(score)
    table.dealer_rolls(DEALER_ROLLS[0])
    assert table.state.round.dealer.loose == 0


def test_the_dealer_keeps_the_same_dice_whatever_the_player_has():
    kept = []
    for score in 0, 15, 19:
        table = Alone()
        table.score(score)
        table.dealer_rolls("123356 14665")
        kept.append(dealers(table, Kept))
    assert kept[0] == kept[1] == kept[2]
    assert kept[0][0].faces == (6,)


def test_every_keep_of_the_dealer_is_best_for_20_and_then_for_the_average():
    """Against a plain recursion in whole numbers, which shares nothing with the solver."""
    ways = [Counter(tuple(sorted(r)) for r in product(range(1, 7), repeat=n)) for n in range(7)]

    @cache
    def worth(kept):
        loose = 6 - len(kept)
        if not loose:
            score = reach(kept, Variant.ONE_FOUR)
            return 6**21 * (score >= 20), 6**21 * score
        stands = points = 0
        for roll in rolls(loose):
            options = {keep: worth(tuple(sorted(kept + keep))) for keep in keeps(roll)}
            best = max(options.values())
            assert options[dealers_play().best(kept, roll)] == best
            stands += ways[loose][roll] * best[0]
            points += ways[loose][roll] * best[1]
        return stands // 6**loose, points // 6**loose

    assert worth(())[0] / 6**21 == pytest.approx(0.6245239444, abs=1e-10)


def test_there_is_no_clock():
    table = Alone()
    assert table.due_at is None
    table.play_as("Ann", "123456")
    table.disconnect("Ann")
    assert table.due_at is None
    assert table.state.has_hand_to_play(1)


def test_a_repeated_roll_stakes_nothing_more():
    table = Alone()
    roll = Roll(*table.stamp("Ann"))
    table.play_as("Ann", "146666")
    table.refuses("Ann", roll, "moved on")
    table.refuses("Ann", Keep(1, 1, 1, (6,)), "no hand to play")
    assert table.chips() == 1075


def test_the_seed_is_shown_only_after_the_dealers_last_roll():
    table = Alone()
    table.score(20)
    assert (table.told(Revealed), table.state.has_hand_to_play(1)) == ([], False)
    table.dealer_rolls("145556")
    [revealed] = table.told(Revealed)
    assert [draw.seat for draw in revealed.deal.draws] == [1, DEALER.seat]


def test_nobody_else_gets_in():
    table = Alone()
    table.refuses("Bob", Join("Bob", "sky"), "only to the browser that began it")
    table.refuses("Bob", Roll(1, 1, 0), "no seat")
    table.refuses("Ann", SetPrivate(False), "always private")
    table.refuses("Ann", Ready(True, 0), "Just roll")
    assert not table.seating.listed


def test_leaving_in_a_hand_forfeits_the_open_bets():
    table = Alone()
    table.play_as("Ann", "222333")
    table.leave("Ann")
    assert (table.seating.closed, table.due_at, table.chips()) == (True, None, 950)


@pytest.mark.parametrize("command", [Shut(), Eject(player_id("Ann"))])
def test_a_moderator_who_ends_a_hand_gives_the_open_bets_back(command):
    table = Alone()
    table.bet(200, Bet.ODD, Bet.DEALER_NO_QUALI)
    table.score(20)
    table.send(None, command)
    assert (table.seating.closed, table.state.in_play, table.chips()) == (True, False, 1045)


def test_a_wallet_below_the_smallest_bet_is_topped_up_once():
    table = Alone()
    table.leave_with(10)
    table.refuses("Ann", TopUp(), "still have enough")
    table.leave_with(9)
    table.send("Ann", TopUp())
    assert table.chips() == 1009
    table.refuses("Ann", TopUp(), "still have enough")


def test_there_is_no_top_up_while_a_bet_is_open():
    table = Alone()
    table.leave_with(50)
    table.score(15)
    table.refuses("Ann", TopUp(), "open bets")
    table.dealer_rolls("145555")
    table.send("Ann", TopUp())
    assert table.chips() == 1000
