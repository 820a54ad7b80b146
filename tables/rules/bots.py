"""How a bot moves. Choosing dice takes the solver, so the coach supplies that at start-up."""

from collections.abc import Callable

from tables.rules.hand import Hand
from tables.rules.moves import Call, Keep, Move, Roll, Terms
from tables.rules.seating.state import Strength
from tables.rules.values import Faces, Seconds

Strategy = Callable[[Hand, Terms], Faces]
"""The dice to keep. A hand and its terms hold only what every player can see."""

PACE: Seconds = 1.6
# Lows goes or the hand before still lies over the felt, and would hide a quicker first roll.
BEFORE_ROLLING: Seconds = 3
STRATEGIES: dict[Strength, Strategy] = {}


def move(strength: Strength, hand: Hand, terms: Terms) -> Move:
    stamp = terms.round, terms.who.seat, hand.step
    if hand.covered:
        return Call(*stamp, "top")
    return Keep(*stamp, STRATEGIES[strength](hand, terms)) if hand.roll else Roll(*stamp)
