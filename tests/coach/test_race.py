"""In a race a certain win is taken by the bots, and costs a player nothing."""

import pytest

from coach.bots import perfect, sharp
from coach.review.judging import review
from coach.solver.situations import Situation
from coach.solver.trays import keeps
from tables.friends.rules.commands import SetOptions
from tables.rules.hand import DICE, Hand, Variant, missing, reach
from tables.rules.hosting import AddBot
from tables.rules.moves import HandEnded, Terms
from tables.storage import codec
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
    assert (table.champions, judged.cost, judged.result) == (["Ann"], 0, 18)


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


def test_a_hand_that_was_stored_without_its_need_is_judged_by_the_average():
    table = needing_18()
    table.play("143555/143555")
    stored = codec.dump(table.told(HandEnded)[-1]).replace(',"needs":18', "")
    judged = review(codec.load_event("friends", stored, 1))
    assert (judged.situation, judged.rolls[0].best) == (Situation(), (1, 4))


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
