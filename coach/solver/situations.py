"""What a hand is played for, in any game, and what each tray is worth in those terms."""

from contextvars import ContextVar
from typing import Literal, NamedTuple

import numpy as np
from cachetools.func import lru_cache

from coach.solver import whole_table
from coach.solver.core import ROUNDING, SCORES, Floats, Payoff, Ranks, Solution, solve
from coach.solver.dealer import main_bet_worth
from coach.solver.goals import best_play, own_score, points_up_to, win_against
from coach.solver.trays import tray_number
from tables.rules.hand import NO_QUALI, Variant
from tables.rules.moves import Contest, Wager
from tables.rules.values import Chips, Faces, Value, memoized

Unit = Literal["chips", "points", "Win"]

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
    played_for: Contest | Wager | None = None
    needs: int | None = None
    """In a race: the lowest score that is certain to win it. Points above that are worthless."""

    @property
    def unit(self) -> Unit:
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
        """The difference between the best payoff and the worst."""
        return float(np.ptp(self._solved.payoffs)) * self.stake

    def payoff(self, score: int) -> float:
        """What ending on this score is worth, with any later hands of the round still unplayed."""
        return self._solved.payoffs.item(score) * self.stake

    def worth(self, kept: Faces) -> float:
        """The expected payoff under best play, with these dice kept and the rest still to roll."""
        return self._solved.worths.item(tray_number(kept, self.variant)) * self.stake

    def cost(self, kept: Faces, instead_of: Faces) -> float:
        """What one tray gives up against a better one: exactly 0 if they are equally good."""
        best, chosen = self.worth(instead_of), self.worth(kept)
        return best - chosen if best - chosen > ROUNDING * max(abs(best), self.stake) else 0.0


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
