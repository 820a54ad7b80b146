"""How the dealer plays: its own dice are all that it looks at."""

from cachetools.func import lru_cache

from coach.solver.core import Solution, solve
from coach.solver.goals import own_score
from tables.rules.bots import next_move
from tables.rules.hand import Hand, Variant
from tables.rules.moves import Move, Terms

STANDS_ON = 20


@lru_cache(maxsize=None)
def dealers_play() -> Solution:
    return solve(Variant.ONE_FOUR, lambda score: score >= STANDS_ON, own_score)


def dealers_move(hand: Hand, terms: Terms) -> Move:
    return next_move(hand, terms, lambda hand, _: dealers_play().best(hand.kept, hand.roll))
