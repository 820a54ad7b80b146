"""How the dealer plays: its own dice are all that it looks at."""

from functools import cache

from coach.goals import own_score
from coach.solver import Solution, solve
from tables.rules.hand import Hand, Variant
from tables.rules.moves import Keep, Move, Roll, Terms

STANDS_ON = 20


@cache
def dealers_play() -> Solution:
    return solve(Variant.ONE_FOUR, lambda score: score >= STANDS_ON, own_score)


def dealers_move(hand: Hand, terms: Terms) -> Move:
    stamp = terms.round, terms.who.seat, hand.step
    return Keep(*stamp, dealers_play().best(hand.kept, hand.roll)) if hand.roll else Roll(*stamp)
