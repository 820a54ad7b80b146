"""A race is played and judged by the chance of winning it, and a certain win is taken."""

import pytest

from coach.bots import perfect, sharp
from coach.review.judging import review
from coach.solver.situations import Situation
from coach.solver.trays import keeps
from tables.friends.rules.commands import SetOptions
from tables.rules.hand import DICE, Hand, Variant, missing, reach
from tables.rules.hosting import AddBot
from tables.rules.moves import HandEnded, Race, Terms
from tests.coach.plain import positions
from tests.tables.friends.rules.harness import Phone, Pot, started


def needed(table):
    return [ended.needs for ended in table.told(HandEnded)]


def needing_18(kind=Pot):
    table = started("Ann Bob", kind, race=True, target=38)
    table.score(20, 0)
    return table


@pytest.mark.parametrize("strength", ["sharp", "perfect"])
def test_a_bot_that_needs_18_keeps_1_4_3_5_5_5(strength):
    table = Pot("Ann")
    table.send("Ann", SetOptions(race=True, target=42))
    table.send("Ann", AddBot(strength))
    table.start()
    for roll in "146666", "143555":
        table.score(0)
        table.dice.script(roll)
        table.tick()
        table.tick()
    assert table.champions == [f"{strength.title()} bot"]


@pytest.mark.parametrize("kind", [Pot, Phone])
def test_my_hands_charges_nothing_for_taking_the_win(kind):
    table = needing_18(kind)
    table.play("143555/143555")
    judged = review(table.told(HandEnded)[-1])
    assert (table.champions, judged.cost, judged.result) == (["Ann"], 0, 1)


def test_giving_the_win_up_is_a_mistake():
    table = needing_18()
    table.play("143555/14 6666/6666")
    first, _ = review(table.told(HandEnded)[-1]).rolls
    assert first.best == (1, 3, 4, 5, 5, 5)
    assert first.cost > 0


def test_a_hand_needs_what_is_left_of_the_target_once_it_can_make_that():
    table = started("Ann Bob", race=True, target=44)
    table.score(20, 19, 21, 0, 4)
    assert needed(table) == [None, None, 24, None, 3]


def test_with_equal_turns_it_must_also_pass_all_that_the_others_can_reach():
    table = started("Ann Bob Cy", race=True, target=30, equal_turns=True)
    table.score(20, 8, 19, 15, 4, 20)
    assert needed(table)[3:] == [19 + 24 + 1 - 20, None, 20 + 15 + 1 - 19]


def test_a_hand_that_cannot_lose_needs_nothing_and_costs_nothing():
    table = started("Ann Bob Cy", race=True, target=30, equal_turns=True)
    table.score(20, 20, 0, 20, 20, 0)
    table.leave("Bob")
    table.play("146666/666 222/222")
    assert (needed(table)[-1], review(table.told(HandEnded)[-1]).cost) == (0, 0)
    assert table.champions == ["Ann"]


def races(table):
    return [ended.played_for for ended in table.told(HandEnded)]


def test_a_hand_knows_what_each_rival_needs_in_their_order_of_play():
    table = started("Ann Bob Cy", race=True, target=50, equal_turns=True)
    table.score(20, 8, 19, 15)
    assert races(table) == [
        Race(50, (50, 50), 2),
        Race(50, (50, 30), 1),
        Race(50, (30, 42), 0),
        Race(30, (42, 31), 2),
    ]


def test_the_perfect_bot_goes_for_the_win_when_a_rival_is_about_to_take_it():
    situation = Situation(played_for=Race(22, (1,)))
    hand, terms = Hand(roll=(1, 4, 4, 5, 6, 6)), Terms(1, None, played_for=Race(22, (1,)), needs=22)
    assert (perfect(hand, terms), sharp(hand, terms)) == ((6, 6), (1, 4, 4, 5, 6, 6))
    assert [round(situation.worth(kept), 2) for kept in ((6, 6), hand.roll)] == [0.39, 0.04]


def test_a_long_race_of_twelve_favours_the_first_to_roll_unless_turns_are_equal():
    def chance(still_to_roll):
        return Situation(played_for=Race(500, (500,) * 11, still_to_roll)).worth(())

    assert chance(None) > 1.5 / 12
    assert chance(11) == pytest.approx(1 / 12, abs=0.005)


@pytest.mark.parametrize(("variant", "needs"), [("1-4", 18), ("2-4", 3), ("1-2", 11), ("1-4", 23)])
def test_in_every_position_a_certain_win_is_taken_and_only_such_a_keep_is_free(variant, needs):
    variant = Variant(variant)
    situation, terms = Situation(variant, needs=needs), Terms(1, None, needs=needs)

    def certain(kept):
        worst = reach(kept + (1,) * (DICE - len(kept)), variant)
        return not missing(kept, variant) and worst >= needs

    won = [(kept, roll) for kept, roll in positions(variant.qualifiers) if certain(kept + roll)]
    assert won
    for kept, roll in won:
        hand = Hand(variant, (kept,), roll)
        assert sharp(hand, terms) == perfect(hand, terms) == roll
        for keep in keeps(roll):
            assert (situation.cost(kept + keep, kept + roll) == 0) == certain(kept + keep)


def test_a_race_that_is_all_but_decided_has_no_mistakes():
    lost, open_ = (Situation(played_for=Race(*it)) for it in [(116, (8,)), (100, (100,))])
    assert lost.cost((1, 4, 6, 2, 2, 2), instead_of=(1, 4, 6)) == 0
    assert open_.cost((1, 4, 6, 2, 2, 2), instead_of=(1, 4, 6)) > 0.05
