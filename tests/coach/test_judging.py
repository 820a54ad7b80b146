"""A finished hand split into expectation, luck and play, in every kind of game."""

import re
from fractions import Fraction
from random import Random

import pytest

from coach.explain import words
from coach.explain.advice_text import advice_text
from coach.explain.comparison import rather_than
from coach.review.judging import review
from coach.solver.dealer import main_bet_worth
from coach.solver.ranking import advise
from coach.solver.situations import Situation
from tables.rules import moves
from tables.rules.context import MoveContext
from tables.rules.dice import DiceRoller, SeededDice
from tables.rules.hand import Hand, Variant
from tables.rules.moves import Call, Contest, HandEnded, Keep, Roll, Terms, Wager
from tables.rules.seating.state import Who
from tests.coach.plain import positions
from tests.tables.friends.rules.harness import started
from tests.tables.rules.harness import faces

ANN = Who(1, "Ann", "ivory")
SITUATIONS = [
    Situation(),
    Situation(Variant.TWO_FOUR),
    Situation(to_beat=20),
    Situation(Variant.ONE_TWO, 24),
    Situation(played_for=Wager(250)),
    Situation(played_for=Contest(10, 20, 2, 1, tied=False)),
    Situation(Variant.TWO_FOUR, 19, Contest(500, 2500, 5, 2, tied=True)),
    Situation(to_beat=21, played_for=Contest(7, 38, 4, 0, tied=False)),
]


def played(situation, number, careless):
    """A hand through the real moves. Now and then a die is covered, or the table keeps for it."""
    random, context = Random(number), MoveContext(None, DiceRoller(SeededDice(b"review")), 0)
    terms = Terms(number, ANN, situation.to_beat, number % 2 == 0, situation.played_for)
    hand = moves.play(Hand(situation.variant), Roll(number, 1, 0), terms, context)
    while not hand.over:
        move = Call(number, 1, hand.step, "bottom")
        if hand.roll:
            keep = situation.play.best(hand.kept, hand.roll)
            if random.random() < careless:
                keep = tuple(random.sample(hand.roll, random.randint(1, len(hand.roll))))
            if random.random() < 0.1:
                hand = hand.but(unattended=(*hand.unattended, len(hand.keeps)))
            move = Keep(number, 1, hand.step, keep)
        hand = moves.play(hand, move, terms, context)
    return context.entries[-1].event


@pytest.mark.parametrize("situation", SITUATIONS)
def test_expectation_plus_luck_minus_mistakes_is_how_the_hand_ended(situation):
    reviews = [review(played(situation, number, careless=0.4)) for number in range(400)]
    for each in reviews:
        assert each.expected + each.luck - each.cost == pytest.approx(each.result, abs=1e-9)
        assert all(roll.cost >= 0 for roll in each.rolls)
    assert any(each.cost for each in reviews)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_best_play_costs_nothing_and_its_luck_evens_out(situation):
    reviews = [review(played(situation, number, careless=0)) for number in range(400)]
    assert {each.cost for each in reviews} == {0}
    assert abs(sum(each.luck for each in reviews)) < 4 * sum(r.luck**2 for r in reviews) ** 0.5


@pytest.mark.parametrize("to_beat", [0, 12, 20, 24])
def test_costs_in_points_and_win_are_the_exact_ones_and_never_lost_to_rounding(to_beat):
    situation = Situation(to_beat=to_beat)
    for kept, roll in Random(2).sample(positions((1, 4)), 600):
        advice = advise(kept, roll, to_beat=to_beat or None)
        for keep in advice.keeps:
            exact = advice.cost(keep).win if to_beat else advice.cost(keep).points
            cost = situation.cost(kept + keep, instead_of=kept + advice.best)
            assert (cost > 0) == (exact > 0)
            assert cost == pytest.approx(float(exact), abs=1e-12)


@pytest.mark.parametrize(("hand", "gain"), [("145566", 20), ("145555", 0), ("145554", -10)])
def test_the_last_hand_of_a_round_is_worth_what_its_player_then_gains(hand, gain):
    table = started()
    table.score(20, 0)
    table.play(f"{hand}/{hand}")
    assert review(table.told(HandEnded)[-1]).result == table.nets["Cy"] == gain


def test_a_hand_against_the_dealer_is_judged_in_chips_of_its_bet():
    hand = Hand(roll=faces("146666")).keep(faces("146666"))
    judged = review(HandEnded(ANN, hand, 0, Wager(200)))
    assert judged.result == 200 * main_bet_worth(24) == 300
    assert judged.expected == pytest.approx(-0.020 * 200, abs=0.1)


def test_a_keep_that_the_table_made_is_luck_and_not_the_players():
    hand = Hand(roll=faces("146622")).keep(faces("146622"))
    own, tables = (review(HandEnded(ANN, hand.but(unattended=by), 0)) for by in ((), (0,)))
    assert (own.cost, len(own.choices)) == (pytest.approx(4.2361, abs=5e-5), 1)
    assert (tables.cost, tables.choices) == (0, [])
    assert tables.luck == pytest.approx(own.luck - own.cost)


@pytest.mark.parametrize("situation", [each for each in SITUATIONS if each.played_for])
def test_a_reason_in_chips_is_true_of_its_position(situation):
    play, random = situation.play, Random(3)
    for kept, roll in random.sample(positions(situation.variant.qualifiers), 120):
        best, *others = play.ranked(kept, roll)
        assert advice_text(kept, roll, situation).best.keep == best
        for rival in random.sample(others, min(len(others), 1)):
            said = rather_than(kept, roll, rival, situation)
            alike = not any(situation.cost(kept + keep, kept + best) for keep in others)
            assert ("no longer matters" in said) == alike
            if alike or "just as good" in said:
                assert situation.worth(kept + rival) == pytest.approx(situation.worth(kept + best))
                continue
            score = int(named[1]) if (named := re.search(r"chance of (\d+)", said)) else 1
            ours, theirs = (play.expected(score.__le__, kept + keep) for keep in (best, rival))
            assert ours > theirs
            assert (
                "then {}, against {} by".format(*words.apart(ours, theirs, words.percent, 0))
                in said
            )


def test_a_small_cost_in_chips_is_not_rounded_to_nothing():
    assert words.amount(0.0004, "chips") == "0.0004 chips"
    assert [words.signed(Fraction(n, 100)) for n in (-250, -4, 250)] == ["−2.5", "0.0", "+2.5"]
