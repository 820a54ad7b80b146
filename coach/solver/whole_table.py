"""The pot game solved for a whole table, from the last seat back to the first.

Everyone plays for their own chips in this round. Amounts are in antes. `pot` is the number of
antes in the pot: the number of seats, unless some were left behind or carried over.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
from cachetools.func import lru_cache

from coach.solver.core import SCORES, Floats, Ranks, solve_many
from coach.solver.goals import SCORES_TO_BEAT
from coach.solver.trays import Whole
from tables.rules.hand import NO_QUALI, PERFECT, Variant
from tables.rules.moves import Contest, Tie
from tables.rules.seating.state import SEATS

SIZES = range(2, SEATS + 1)

# These two rules for ties are approximated. As shares of the pot, against the exact solution for
# two players: the most that this costs in a hand, and the most by which it misvalues a tie.
ERRORS: dict[Tie, tuple[float, float]] = {
    "carry-over": (0.0009, 0.1),
    "roll-off": (0.0003, 0.048),
}


class Lead(NamedTuple):
    """The score to beat, and whether it is tied. No score counts as tied, as both end in a push."""

    to_beat: int = NO_QUALI
    tied: bool = True

    def after(self, score: int) -> "Lead":
        if score > self.to_beat:
            return Lead(score, tied=False)
        return Lead(self.to_beat, self.tied or score == self.to_beat)


LEADS = (Lead(), *(Lead(score, tied) for score in SCORES_TO_BEAT for tied in (False, True)))
# Maps each score to itself, and the few impossible scores to a no quali.
_ENDS = np.array([score * (score in SCORES_TO_BEAT) for score in SCORES])


class Payout(NamedTuple):
    """House rules, as far as they change the solution."""

    split: bool = False
    """Whether those who tie share the pot. Otherwise a tie is a push."""
    bonus: float = 0
    """What each of the others pays to a 24 that wins alone."""
    players: int = 0
    """0 unless `split` or `bonus` needs it, so that more tables share a cached solution."""

    @classmethod
    def of(cls, tie: Tie, bonus: float, players: int) -> "Payout":
        split = tie in ("split", "roll-off")
        return cls(split, bonus, players if split or bonus else 0)

    def most_leaders(self, still_to_roll: int) -> int:
        """The most leaders that this seat must distinguish. If ties push, two stands for more."""
        return max(1, self.players - 1 - still_to_roll) if self.split else 2


NO_HOUSE_RULES = Payout()


@dataclass(frozen=True, eq=False)
class Place:
    """One seat's best play. Every array has a row for each lead that the seat may face.

    A lead is a score to beat and a number of leaders. Unless ties are split, those are LEADS.
    """

    payoffs: Floats
    """By score: the antes that the seat can expect to gain in the round, having ended on it."""
    ranks: Ranks
    endings: Floats
    """By score: the chance of ending on it."""
    holds: Floats
    """A leader's expected share of the pot, with this seat and later ones still to roll."""
    pushes: Floats
    """The chance of a push."""
    doubles: Floats = field(default_factory=lambda: np.zeros(len(LEADS)))
    """The chance that a 24 wins alone."""


def solve_hand(variant: Variant, to_beat: int, contest: Contest) -> tuple[Ranks, Floats]:
    """Best play for a hand at a table, and by score the antes that it can expect to gain."""
    pot, players = contest.pot / contest.ante, contest.players
    # A pot that stays on the table after a push counts as an equal share for each player. That is
    # the usual game with that share for its ante, so a growing pot needs no new solution.
    pot_stays = contest.rolling_off or contest.tie == "carry-over"
    share, shares = (pot / players, players) if pot_stays else (1, pot)
    doubled = contest.double_24 and not contest.rolling_off
    payout = Payout.of("split" if contest.rolling_off else contest.tie, doubled / share, players)
    seat = place(variant, shares, contest.still_to_roll, payout)
    most_leaders = payout.most_leaders(contest.still_to_roll)
    lead = _row(to_beat, contest.leaders or 1 + contest.tied, most_leaders)
    # A roll-off takes no ante. Its players stake the shares that their tied hands were worth.
    staked = share if contest.rolling_off else 1
    return seat.ranks[lead].copy(), seat.payoffs[lead] * share + (share - staked)


# Each cached Place takes 42 KB, or up to 230 KB if ties are split.
@lru_cache(maxsize=256)
def place(
    variant: Variant, pot: float, still_to_roll: int, payout: Payout = NO_HOUSE_RULES
) -> Place:
    if still_to_roll:
        following = place(variant, pot, still_to_roll - 1, payout)
        later = following.holds, following.pushes, following.doubles
    else:
        later = _at_the_end(payout)
    # Indexed by this seat's lead and score: the values at the lead that the next seat then faces.
    holds, pushes, doubles = (each[_next_rows(payout, still_to_roll)] for each in later)
    to_beat = _leads(payout.most_leaders(still_to_roll))[:, :1]
    shares_pot = payout.split & (to_beat == _ENDS)
    payoffs = pot * ((to_beat < _ENDS) | shares_pot) * holds + pushes - 1
    payoffs += payout.bonus * doubles * (payout.players * (_ENDS == PERFECT) - 1)
    ranks, endings = solve_many(variant, payoffs)
    held = ((to_beat > _ENDS) | shares_pot) * holds
    return Place(payoffs, ranks, endings, *(np.vecdot(endings, x) for x in (held, pushes, doubles)))


def round_of(
    seats: int, variant: Variant, payout: Payout = NO_HOUSE_RULES
) -> Iterator[tuple[Place, Floats]]:
    """Each seat from the starter on, with its chance of facing each lead."""
    lead_chances = 1.0 * (_leads(payout.most_leaders(seats - 1))[:, 0] == NO_QUALI)
    for still_to_roll in reversed(range(seats)):
        seat = place(variant, seats, still_to_roll, payout)
        yield seat, lead_chances
        flow = lead_chances[:, None] * seat.endings
        lead_chances = np.bincount(_next_rows(payout, still_to_roll).ravel(), flow.ravel())


def seat_values(
    seats: int, variant: Variant = Variant.ONE_FOUR, tie: Tie = "push", double_24: bool = False
) -> list[float]:
    """Each seat's expected antes a round, the starter first, with nothing carried into it."""
    return [
        float(lead_chances @ np.vecdot(seat.endings, seat.payoffs))
        for seat, lead_chances in round_of(seats, variant, Payout.of(tie, double_24, seats))
    ]


def _at_the_end(payout: Payout) -> tuple[Floats, Floats, Floats]:
    """A Place's `holds`, `pushes` and `doubles` once nobody is left to roll."""
    to_beat, leaders = _leads(payout.most_leaders(-1)).T
    doubles = 1.0 * ((to_beat == PERFECT) & (leaders == 1))
    if payout.split:
        return (leaders > 0) / leaders.clip(1), 1.0 * (leaders == 0), doubles
    return np.ones(len(leaders)), 1.0 * (leaders != 1), doubles


@cache
def _leads(most: int) -> Whole:
    """By row: a score to beat, and how many have it."""
    scored = [(score, leaders) for score in SCORES_TO_BEAT for leaders in range(1, most + 1)]
    return np.array([(NO_QUALI, 0), *scored])


def _row(to_beat: int, leaders: int, most: int) -> int:
    return SCORES_TO_BEAT.index(to_beat) * most + min(leaders, most) if to_beat else 0


def _next_rows(payout: Payout, still_to_roll: int) -> Whole:
    """By this seat's lead and its score: the row of the next seat's lead."""
    return _rows_after(payout.most_leaders(still_to_roll), payout.most_leaders(still_to_roll - 1))


@cache
def _rows_after(most: int, most_after: int) -> Whole:
    def after(to_beat: int, leaders: int, score: int) -> int:
        level = leaders + (score == to_beat)
        return _row(max(score, to_beat), 1 if score > to_beat else level, most_after)

    leads = _leads(most).tolist()
    return np.array([[after(to_beat, count, end) for end in _ENDS] for to_beat, count in leads])
