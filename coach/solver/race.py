"""The chance of winning a race, for each score that a hand can end on.

As in backgammon's one-sided bear-off tables, each player's later hands are taken to be played in a
way that does not depend on what the others need. docs/solver.md says how near that comes.
"""

from collections.abc import Sequence

import numpy as np
from cachetools.func import lru_cache

from coach.solver.core import CERTAIN, SCORES, Floats, solve_many
from coach.solver.goals import best_play
from coach.solver.trays import Whole
from tables.friends.rules.state import TARGETS
from tables.rules.hand import NO_QUALI, PERFECT, Variant
from tables.rules.moves import Race

FURTHEST = TARGETS[-1]
# The most of the win that this gives up in a hand, against the exact solution for two players.
ERROR = 0.002
# From further out than this, the quickest play is taken to be that for the highest average.
_FAR = 100
# Each pass improves the play at every need, given the last pass's play at the others.
_PASSES = 4
# The chance that a race from the furthest need takes longer is below 1e-12.
_ROUNDS = 60

_NEEDS, _SCORES = np.arange(FURTHEST + 1), np.array(SCORES)
# By need and score: the need that is left, which is 0 once the target is reached.
_LEFT = (_NEEDS[:, None] - _SCORES).clip(0)
# The needs that one hand can make, and how far past the target it can then go.
_NEAR_NEEDS, _PASTS = np.arange(1, PERFECT + 1), np.arange(PERFECT)
# By score to beat and score: 1 for a beat, and a half for a tie.
_WINS = np.heaviside(_SCORES - _SCORES[:, None], 0.5)


def chances(variant: Variant, race: Race) -> Floats:
    """By score. The race must have a rival."""
    if race.still_to_roll is not None:
        return _with_equal_turns(variant, race, race.still_to_roll)
    # By need and number of turns: the chance of not having finished in that many.
    unfinished = _unfinished(variant)
    finishes = -np.diff(unfinished[_LEFT[race.needs]], prepend=1)
    return np.asarray(finishes @ unfinished[list(race.rivals)].prod(axis=0))


@lru_cache(maxsize=None)
def _unfinished(variant: Variant) -> Floats:
    endings, by_turn = _quickest_play(variant), [1.0 * (_NEEDS > 0)]
    for _ in range(_ROUNDS):
        by_turn.append(np.vecdot(endings, by_turn[-1][_LEFT]))
    return np.array(by_turn).T


def _quickest_play(variant: Variant) -> Floats:
    """By need and score: the chance of ending on it, when playing for the fewest turns."""
    endings = np.tile(_for_the_average(variant), (FURTHEST + 1, 1))
    near = np.arange(1, _FAR + 1)
    for _ in range(_PASSES):
        turns = np.zeros(_FAR + 1)
        for need in near:
            # A no quali leaves the need as it is, so the turn is taken again.
            turns[need] = (1 + endings[need] @ turns[_LEFT[need]]) / (1 - endings[need, NO_QUALI])
        _, endings[near] = solve_many(variant, -turns[_LEFT[near]])
    return endings


def _with_equal_turns(variant: Variant, race: Race, still_to_roll: int) -> Floats:
    """The race ends with the first round in which anyone reaches the target, and a tie counts as
    half a win. A lead counts too, so each player plays for the average until somebody is home, and
    then chases the best total. `past` is how far beyond the target a total is.
    """
    later, earlier = race.rivals[:still_to_roll], race.rivals[still_to_roll:]
    past = _SCORES - race.needs
    holds = np.prod([1 - _overtakes(variant, need + past) for need in later], axis=0)
    wins_now = holds * np.heaviside(past + min(earlier, default=1), 0.5)
    if min(race.rivals) <= 0:
        return np.where(past >= 0, wins_now, 0)
    needs_left = (-past).clip(0)
    return np.where(past >= 0, wins_now, _in_a_later_round(variant, needs_left, later, earlier))


def _in_a_later_round(
    variant: Variant, needs_left: Whole, later: Sequence[int], earlier: Sequence[int]
) -> Floats:
    """For each need that this hand may leave, the chance of winning in a round after this one."""
    # By near need and `past`: the score that gets there, and its chance in play for the average.
    score = _NEAR_NEEDS[:, None] + _PASTS
    unhurried = _padded(_for_the_average(variant))[score]
    # By near need, `past` to beat and `past`: that chance when chasing, if it wins.
    chasing = _padded(_chasing(variant))[score.clip(0, PERFECT)[..., None], score[:, None]]
    chasing *= np.heaviside(_PASTS - _PASTS[:, None], 0.5)

    # By rival, round and need, as each round begins. The later rivals have one more turn first.
    before, after = _needs_by_turn(variant, earlier)[:, :-1], _needs_by_turn(variant, later)[:, 1:]
    # By round and `past`: that no later rival was home before that round, or overtakes in it.
    holds = (after @ (1 - _overtakes(variant, _NEEDS[:, None] + _PASTS))).prod(axis=0)
    # By round: that no earlier rival gets home, and that the best of them is on each `past`.
    gets_home = np.pad(before[..., _NEAR_NEEDS] @ unhurried, [(0, 0), (0, 0), (0, 1)])
    gets_as_far = gets_home[..., ::-1].cumsum(axis=2)[..., ::-1]
    all_below = (before.sum(axis=2, keepdims=True) - gets_as_far).prod(axis=0)
    nobody, best = all_below[:, :1], np.diff(all_below)

    # By round and near need: the chance of winning in that round.
    wins = nobody * (holds @ unhurried.T)
    wins += np.einsum("rb,nbp,rp->rn", best, chasing, holds, optimize=True)
    chance = np.zeros(max(needs_left.max(), PERFECT) + 1)
    for in_that_round in wins[::-1]:
        chance = np.convolve(chance, _for_the_average(variant))[: len(chance)]
        chance[_NEAR_NEEDS] += in_that_round
    return chance[needs_left]


def _needs_by_turn(variant: Variant, needs: Sequence[int]) -> Floats:
    """By player, number of turns and need: the chance of having it then. Finishing drops out."""
    found = np.zeros((len(needs), _ROUNDS + 1, FURTHEST + 1))
    for player, need in enumerate(needs):
        found[player, :, need:0:-1] = _points_by_turn(variant)[:, :need]
    return found


@lru_cache(maxsize=None)
def _points_by_turn(variant: Variant) -> Floats:
    """By number of turns and points: the chance of having made that many."""
    by_turn = [1.0 * (_NEEDS == 0)]
    for _ in range(_ROUNDS):
        by_turn.append(np.convolve(by_turn[-1], _for_the_average(variant))[: len(_NEEDS)])
    return np.array(by_turn)


def _overtakes(variant: Variant, to_beat: Whole) -> Floats:
    """The Win of a fresh hand that chases each of these scores, which may be any number."""
    wins = np.vecdot(_chasing(variant), _WINS)
    return np.take([1, *wins, 0], to_beat + 1, mode="clip")


@lru_cache(maxsize=None)
def _chasing(variant: Variant) -> Floats:
    """By score to beat and score: the chance of ending on it."""
    return solve_many(variant, _WINS)[1]


@lru_cache(maxsize=None)
def _for_the_average(variant: Variant) -> Floats:
    """By score: the chance of ending on it."""
    return np.asarray(best_play(variant, None).endings[0] / CERTAIN)


def _padded(by_score: Floats) -> Floats:
    """With a chance of 0 for the higher scores that no hand can make."""
    return np.concatenate([by_score, np.zeros_like(by_score)], axis=-1)
