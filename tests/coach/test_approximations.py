"""What the coach's approximations cost, against exact solutions for two players."""

from itertools import product

import numpy as np
import pytest

from coach.solver import race, whole_table
from coach.solver.core import solve_many
from coach.solver.goals import SCORES_TO_BEAT
from coach.solver.situations import Situation
from coach.solver.trays import trays
from tables.rules.hand import Variant
from tables.rules.moves import Contest, Race
from tests.coach import exact
from tests.support.depth import sampled

pytestmark = pytest.mark.slow
VARIANTS = sampled([Variant.ONE_FOUR], [Variant.TWO_FOUR, Variant.ONE_TWO])
MOST_GIVEN_UP = 0.0025
LEVEL = {1: 0.958522, 20: 0.746011, 24: 0.849724, 25: 0.922043, 50: 0.880142, 100: 0.685415}


def pairs(most):
    return np.array(list(product(range(1, most + 1), repeat=2))).T


def most_given_up(variant, races, true_payoffs):
    ours = np.array([race.chances(variant, each) for each in races])
    rows = np.array_split(np.arange(len(ours)), len(ours) // 200)
    return max(
        (
            exact.best(variant, true_payoffs[some])
            - np.vecdot(solve_many(variant, ours[some])[1], true_payoffs[some])
        ).max()
        for some in rows
    )


@pytest.mark.parametrize("most", sampled([50], [100]))
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_hand_in_a_race_gives_up_little(variant, most):
    solved, (mine, theirs) = exact.FirstHome(variant, most), pairs(most)
    if variant is Variant.ONE_FOUR:
        level = {need: chance for need, chance in LEVEL.items() if need <= most}
        assert {need: round(solved.wins[need, need], 6) for need in level} == level
    races = [Race(a, (b,)) for a, b in zip(mine.tolist(), theirs.tolist(), strict=True)]
    given_up = most_given_up(variant, races, solved.payoffs(mine, theirs))
    assert given_up <= MOST_GIVEN_UP


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_hand_with_equal_turns_gives_up_little(variant):
    solved, (first, second) = exact.EqualTurns(variant, 50), pairs(50)
    needs = list(zip(first.tolist(), second.tolist(), strict=True))
    races = [Race(a, (b,), 1) for a, b in needs] + [Race(b, (a,), 0) for a, b in needs]
    payoffs = np.concatenate([solved.of_first(first, second), solved.of_second(first, second)])
    given_up = most_given_up(variant, races, payoffs)
    assert given_up <= MOST_GIVEN_UP


@pytest.mark.parametrize("variant", list(Variant))
@pytest.mark.parametrize(
    ("tie", "pot", "rolling_off"),
    [
        ("carry-over", 2, False),
        ("carry-over", 12, False),
        ("roll-off", 2, False),
        ("roll-off", 2, True),
    ],
)
def test_an_exactly_best_keep_is_never_called_a_mistake(variant, tie, pot, rolling_off):
    is_carried = tie == "carry-over"
    first, second = (
        exact.carry_over(variant, pot) if is_carried else exact.roll_off(variant, rolling_off)
    )
    of_a_hand, of_a_tie = whole_table.ERRORS[tie]
    assert of_a_tie >= second[20, 20] / pot > 0
    examples = trays(variant).examples
    seats = [(0, 1, first), *((to_beat, 0, second[to_beat]) for to_beat in (0, *SCORES_TO_BEAT))]
    for to_beat, later, payoffs in seats:
        contest = Contest(1, pot, 2, later, False, int(to_beat > 0), tie, rolling_off=rolling_off)
        ours = Situation(variant, to_beat, contest)
        assert (
            exact.best(variant, payoffs[None])[0] - ours.play.means(payoffs)[0] <= of_a_hand * pot
        )
        (ranks,), _ = solve_many(variant, payoffs[None])
        both = zip(
            *(exact.choices(variant, each) for each in (ranks, ours.play.ranks)), strict=True
        )
        for theirs, mine in set(both):
            assert ours.cost(examples[theirs], instead_of=examples[mine]) == 0


def test_a_real_mistake_is_still_one_under_those_rules():
    situation = Situation(played_for=Contest(10, 20, 2, 1, False, 0, "carry-over"))
    assert situation.cost((1, 4, 6, 6, 2, 2), instead_of=(1, 4, 6, 6)) > 1
