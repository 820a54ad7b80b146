"""What a hand is played for, in any game, and what each tray is worth in those terms."""

from contextvars import ContextVar
from typing import Literal, NamedTuple

import numpy as np
from cachetools.func import lru_cache

from coach.solver import race, whole_table
from coach.solver.core import (
    CERTAIN,
    ROUNDING,
    SCORES,
    Floats,
    Payoff,
    Ranks,
    Solution,
    solve,
    solve_many,
)
from coach.solver.dealer import main_bet_worth
from coach.solver.goals import best_play, own_score, points_up_to, win_against
from coach.solver.trays import tray_number
from tables.rules.hand import NO_QUALI, PERFECT, Variant
from tables.rules.moves import Contest, HandEnded, PlayedFor, Race, Terms, Wager
from tables.rules.values import Chips, Faces, Value, memoized

Unit = Literal["chips", "points", "Win"]

# In a race that is all but decided, a tiny cost is no large share of what is at stake.
_LEAST_RACE_SWING = 0.25
_SOLVED = ContextVar("solved", default=0)


class Plan(NamedTuple):
    """Best play in a situation. Chip amounts are for a stake of 1."""

    ranks: Ranks
    payoffs: Floats
    """By score."""
    worths: Floats
    """By tray."""


class Situation(Value, frozen=True, dict=True):
    variant: Variant = Variant.ONE_FOUR
    to_beat: int = NO_QUALI
    played_for: PlayedFor = None
    needs: int | None = None
    """In a race whose rivals are not given: the score that wins it. More points are worthless."""

    @classmethod
    def of(cls, variant: Variant, terms: Terms | HandEnded) -> "Situation":
        needs = None if terms.played_for else terms.needs
        return cls(variant, terms.to_beat, terms.played_for, needs)

    @property
    def unit(self) -> Unit:
        if isinstance(self.played_for, Race):
            return "Win"
        return "chips" if self.played_for else "Win" if self.to_beat else "points"

    @property
    def plain(self) -> bool:
        """Whether the hand is played only for Win or for the average, as in practice."""
        return self.played_for is None and self.needs is None

    @memoized
    def stake(self) -> Chips:
        match self.played_for:
            case Contest(ante=chips) | Wager(chips=chips):
                return chips
        return 1

    @memoized
    def _solved(self) -> Plan:
        return _plan(self)

    @memoized
    def play(self) -> Solution:
        return Solution(self.variant, self._solved.ranks)

    @memoized
    def swing(self) -> float:
        """What is at stake: the difference between the best payoff and the worst."""
        least = _LEAST_RACE_SWING if isinstance(self.played_for, Race) else 0
        return max(float(np.ptp(self._solved.payoffs)) * self.stake, least)

    def payoff(self, score: int) -> float:
        """What ending on this score is worth, with any later hands of the round still unplayed."""
        return self._solved.payoffs.item(score) * self.stake

    def worth(self, kept: Faces) -> float:
        """The expected payoff under best play, with these dice kept and the rest still to roll."""
        return self._solved.worths.item(tray_number(kept, self.variant)) * self.stake

    def cost(self, kept: Faces, instead_of: Faces) -> float:
        """What one tray gives up against a better one: exactly 0 unless it is surely worse."""
        best, chosen = self.worth(instead_of), self.worth(kept)
        margin = ROUNDING * max(abs(best), self.stake) + self._doubt(kept, instead_of)
        return best - chosen if best - chosen > margin else 0.0

    def _doubt(self, one: Faces, other: Faces) -> float:
        """How far an approximation may misjudge the gap between two trays."""
        contest = self.played_for
        if isinstance(contest, Race):
            return race.ERROR
        if not isinstance(contest, Contest) or contest.tie not in whole_table.ERRORS:
            return 0
        # The scores that would leave the lead tied.
        ties = slice(NO_QUALI if contest.tied else self.to_beat, self.to_beat + 1)
        endings = self.play.endings[
            [tray_number(kept, self.variant) for kept in (one, other)], ties
        ]
        of_a_hand, of_a_tie = whole_table.ERRORS[contest.tie]
        return contest.pot * (of_a_hand + of_a_tie * float(np.ptp(endings.sum(axis=1))) / CERTAIN)


def solved() -> int:
    """How many situations this request has had to solve so far, because they were not cached."""
    return _SOLVED.get()


@lru_cache(maxsize=4096)
def _plan(situation: Situation) -> Plan:
    _SOLVED.set(solved() + 1)
    variant, to_beat = situation.variant, situation.to_beat
    match situation.played_for:
        case Contest() as contest:
            ranks, payoffs = whole_table.solve_hand(variant, to_beat, contest)
        case Race() as place:
            payoffs = race.chances(variant, place)
            # A certain win is taken at once, but a hand is never ended early on a no quali.
            stop_above = PERFECT if place.certain is None else max(place.certain - 1, NO_QUALI)
            (ranks,), _ = solve_many(variant, payoffs[None], stop_above)
        case Wager(chips=1):
            ranks = solve(variant, main_bet_worth, own_score).ranks
            payoffs = _by_score(main_bet_worth)
        case Wager():
            return _plan(situation.but(played_for=Wager(1)))
        case None if situation.needs is not None:
            counted = points_up_to(situation.needs)
            # Never stop early on a no quali, even when `needs` is 0.
            play = solve(variant, counted, own_score, stop_above=max(situation.needs - 1, NO_QUALI))
            ranks, payoffs = play.ranks, _by_score(counted)
        case None:
            ranks = best_play(variant, to_beat or None).ranks
            payoffs = _by_score(win_against(to_beat) if to_beat else own_score)
    return Plan(ranks, payoffs, Solution(variant, ranks).means(payoffs))


def _by_score(payoff: Payoff) -> Floats:
    return np.array([float(payoff(score)) for score in SCORES])
