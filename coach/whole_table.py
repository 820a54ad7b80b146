"""The pot game solved for a whole table, from the last seat back to the first.

Everyone plays for their own chips in this round. Sums are in antes, and `pot` is the number of
antes in the pot: the number of seats, unless somebody has left one behind.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from coach.goals import SCORES_TO_BEAT
from coach.solver import SCORES, Floats, Ranks, solve_many
from tables.rules.hand import NO_QUALI, Variant
from tables.rules.seating.state import SEATS

SIZES = range(2, SEATS + 1)


class Lead(NamedTuple):
    """How the round stands. It is a push if it ends tied, as it would with no score at all."""

    to_beat: int = NO_QUALI
    tied: bool = True

    def after(self, score: int) -> "Lead":
        if score > self.to_beat:
            return Lead(score, tied=False)
        return Lead(self.to_beat, self.tied or score == self.to_beat)


LEADS = (Lead(), *(Lead(score, tied) for score in SCORES_TO_BEAT for tied in (False, True)))
# By lead and score. The few scores that no hand can make are taken for a no quali.
_ENDS = np.array([score * (score in SCORES_TO_BEAT) for score in SCORES])
_NEXT = np.array([[LEADS.index(lead.after(score)) for score in _ENDS] for lead in LEADS])
_TO_BEAT = np.array([[lead.to_beat] for lead in LEADS])


@dataclass(frozen=True, eq=False)
class Place:
    """One seat's best play. Every array has a row for each of LEADS that the seat may face."""

    payoffs: Floats
    """By score: the antes that the seat can expect to gain in the round, having ended on it."""
    ranks: Ranks
    endings: Floats
    """By score: the chance of ending on it."""
    holds: Floats
    """The chance that nobody from this seat on even ties the score to beat."""
    pushes: Floats
    """The chance of a push."""


# Enough for every seat of every size in every variant, in about 11 MB.
@lru_cache(maxsize=256)
def place(variant: Variant, pot: float, still_to_roll: int) -> Place:
    holds, pushes = np.ones(len(LEADS)), np.array([float(lead.tied) for lead in LEADS])
    if still_to_roll:
        following = place(variant, pot, still_to_roll - 1)
        holds, pushes = following.holds, following.pushes
    payoffs = pot * (_ENDS > _TO_BEAT) * holds[_NEXT] + pushes[_NEXT] - 1
    ranks, endings = solve_many(variant, payoffs)
    falls_short = (endings * (_ENDS < _TO_BEAT)).sum(axis=1)
    pushed = (endings * pushes[_NEXT]).sum(axis=1)
    return Place(payoffs, ranks, endings, falls_short * holds, pushed)


def round_of(seats: int, variant: Variant) -> Iterator[tuple[Place, Floats]]:
    """Each seat from the starter on, with its chance of facing each lead."""
    faces = np.array([float(lead == Lead()) for lead in LEADS])
    for still_to_roll in reversed(range(seats)):
        seat = place(variant, seats, still_to_roll)
        yield seat, faces
        faces = np.bincount(_NEXT.ravel(), (faces[:, None] * seat.endings).ravel())


def seat_values(seats: int, variant: Variant = Variant.ONE_FOUR) -> list[float]:
    """Each seat's expected antes a round, the starter first."""
    return [
        float(faces @ (seat.endings * seat.payoffs).sum(axis=1))
        for seat, faces in round_of(seats, variant)
    ]
