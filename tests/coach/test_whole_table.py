"""The whole table solved, and the bots."""

from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest

from bench import bots as losses
from coach.bots import STRATEGIES
from coach.solver.core import SCORES, Solution, solve
from coach.solver.goals import best_play, own_score
from coach.solver.whole_table import LEADS, SIZES, Lead, place, seat_values
from tables.friends.rules.commands import Start
from tables.rules import bots
from tables.rules.dice import SeededDice
from tables.rules.hand import Hand, Variant
from tables.rules.hosting import AddBot
from tables.rules.moves import Contest, Terms
from tests.coach.plain import positions
from tests.tables.friends.rules.harness import Pot
from tests.tables.rules.harness import faces

ONE_FOUR = Variant.ONE_FOUR


def test_the_second_of_two_seats_has_the_edge():
    assert seat_values(2) == pytest.approx([-0.079385, 0.079385], abs=5e-7)


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("seats", SIZES)
def test_the_seat_values_add_up_to_zero(seats, variant):
    values = seat_values(seats, variant)
    assert len(values) == seats
    assert sum(values) == pytest.approx(0, abs=1e-11)


def test_three_seats_agree_with_an_exact_solution_over_whole_lists_of_scores():
    def gains(scores):
        if not max(scores) or scores.count(max(scores)) > 1:
            return [0] * 3
        return [2 if score == max(scores) else -1 for score in scores]

    @cache
    def play(payoffs):
        return solve(ONE_FOUR, payoffs.__getitem__, own_score).chances()

    @cache
    def values(scores):
        if len(scores) == 3:
            return gains(scores)
        after = [values((*scores, score)) for score in SCORES]
        chances = play(tuple(each[len(scores)] for each in after))
        return [sum(p * after[score][seat] for score, p in chances.items()) for seat in range(3)]

    assert seat_values(3) == pytest.approx([float(value) for value in values(())], abs=1e-12)


def test_where_no_keep_gains_a_chip_the_higher_average_decides():
    ranks = place(ONE_FOUR, 4, 1).ranks[LEADS.index(Lead(24, tied=True))]
    assert Solution(ONE_FOUR, ranks).chances() == best_play(ONE_FOUR, None).chances()


def match(seats, rounds):
    """Each round's hands and gains in antes, from the starter on. The host plays as a bot would."""
    table = Pot("Ann", SeededDice(b"a match of %d" % seats))
    for _ in range(seats - 1):
        table.send("Ann", AddBot("perfect"))
    table.send("Ann", Start())
    for _ in range(rounds):
        before = table.nets
        while table.in_round:
            if table.turn != "Ann":
                table.tick()
                continue
            round_, after = table.round, table.order[::-1].index("Ann")
            contest = Contest(10, table.state.pot, seats, after, tied=len(round_.leaders) > 1)
            terms = Terms(table.state.round_id, table.who("Ann"), round_.to_beat, False, contest)
            table.send("Ann", bots.move("perfect", table.hand_of("Ann"), terms))
        nets = table.nets
        gains = [(nets[name] - before[name]) / 10 - 1 for name in table.order]
        yield [turn.hand for turn in table.round.turns], gains
        table.events.clear()
        table.ready("Ann")


def scored(lead, leader, seat, score):
    return lead.after(score), seat if score > lead.to_beat else leader


@cache
def outlook(seats, seat, lead, leader):
    """Every seat's expected antes, if all from this one on play as solved. Nothing is sampled."""
    if seat == seats:
        return np.zeros(seats) if lead.tied else seats * np.eye(seats)[leader] - 1
    endings = place(ONE_FOUR, seats, seats - seat - 1).endings[LEADS.index(lead)]
    return sum(
        chance * outlook(seats, seat + 1, *scored(lead, leader, seat, score))
        for score, chance in enumerate(endings)
        if chance
    )


@pytest.mark.parametrize(("seats", "rounds"), [(2, 400), (3, 200), (6, 100), (12, 60)])
def test_a_match_of_perfect_bots_is_the_game_that_the_seat_values_are_for(seats, rounds):
    assert outlook(seats, 0, Lead(), None) == pytest.approx(seat_values(seats), abs=1e-12)
    for hands, gains in match(seats, rounds):
        lead, leader = Lead(), None
        for seat, hand in enumerate(hands):
            ranks = place(ONE_FOUR, seats, seats - seat - 1).ranks[LEADS.index(lead)]
            solved, kept = Solution(ONE_FOUR, ranks), ()
            for roll, chosen in zip(hand.kept_from, hand.keeps, strict=True):
                assert sorted(chosen) == sorted(solved.best(kept, roll))
                kept += chosen
            assert not hand.loose or hand.reach < lead.to_beat
            lead, leader = scored(lead, leader, seat, hand.score)
        assert gains == pytest.approx(outlook(seats, seats, lead, leader))


@pytest.mark.parametrize(
    ("lead", "after"), [(Lead(), 11), (Lead(18, False), 4), (Lead(22, True), 0)]
)
def test_the_perfect_bot_ends_its_hands_as_the_solution_says(lead, after):
    contest = Contest(5, 60, 12, after, lead.tied and lead.to_beat > 0)
    solved = place(ONE_FOUR, 12, after).endings[LEADS.index(lead)]
    assert np.allclose(losses.endings("perfect", lead.to_beat, contest), solved, atol=1e-12)


def keep(strength, kept, roll, to_beat=0, still_to_roll=None):
    contest = None if still_to_roll is None else Contest(10, 60, 6, still_to_roll, tied=False)
    hand = Hand(keeps=(faces(kept),), roll=faces(roll))
    chosen = STRATEGIES[strength](hand, Terms(1, losses.BOT, to_beat, played_for=contest))
    return "".join(map(str, sorted(chosen)))


def test_each_strength_sees_more_of_the_table_than_the_one_before():
    assert [keep(each, "14", "4556", 18, 4) for each in STRATEGIES] == ["556", "4556", "6"]
    assert [keep(each, "14", "4556", 18, 0) for each in STRATEGIES] == ["4556"] * 3
    assert [keep(each, "", "123356", 20, 0) for each in STRATEGIES] == ["1", "6", "6"]


def test_in_a_race_the_stronger_bots_play_for_the_average():
    assert keep("sharp", "", "123356") == keep("perfect", "", "123356") == "1"
    assert keep("sharp", "14", "2356") == keep("perfect", "14", "2356") == "6"


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("strength", STRATEGIES)
def test_every_bot_makes_a_legal_keep(strength, variant):
    random = Random(1)
    for kept, roll in random.sample(positions(variant.qualifiers), 500):
        hand = Hand(variant, (kept,), roll)
        contest = Contest(7, random.choice([21, 31]), 3, random.randrange(2), tied=False)
        terms = Terms(1, losses.BOT, random.choice([0, 12, 21]), played_for=contest)
        assert hand.keep(STRATEGIES[strength](hand, terms)).loose < hand.loose


@pytest.mark.slow
def test_the_docs_state_what_each_strength_loses():
    page = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
    assert "\n".join(losses.table()) in page
    assert all(losses.loss("casual", seats) > losses.loss("sharp", seats) > 0 for seats in SIZES)
