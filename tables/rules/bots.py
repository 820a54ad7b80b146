"""How a bot moves. Choosing dice takes the solver, so the coach supplies that at start-up."""

from collections.abc import Callable
from typing import Literal

from tables.rules.hand import Hand
from tables.rules.moves import Call, Keep, Move, Roll, Terms
from tables.rules.seating.state import Strength
from tables.rules.solving import solved
from tables.rules.values import Faces, Seconds

Strategy = Callable[[Hand, Terms], Faces]
"""The dice to keep. A hand and its terms hold only what every player can see."""

Pace = Literal["quick", "relaxed"]

# A relaxed bot waits this long before each keep.
PACE: Seconds = 1.6
# Lows goes or the previous hand is still shown over the felt, and would hide an earlier roll.
BEFORE_ROLLING: Seconds = 3
STRATEGIES: dict[Strength, Strategy] = {}


def pause(pace: Pace, hand: Hand) -> Seconds:
    """How long a bot waits before its next move."""
    if pace == "relaxed":
        return PACE if hand.step else BEFORE_ROLLING
    if not hand.keeps:
        return 0.7 if hand.step else 0.9
    # Longer after a larger keep, so that a hand takes much the same time however many rolls it has.
    return 0.42 * min(len(hand.keeps[-1]), 3)


def move(strength: Strength, hand: Hand, terms: Terms) -> Move:
    return next_move(hand, terms, lambda hand, terms: solved(STRATEGIES[strength], hand, terms))


def next_move(hand: Hand, terms: Terms, strategy: Strategy) -> Move:
    stamp = terms.round, terms.who.seat, hand.step
    if hand.covered:
        return Call(*stamp, "top")
    return Keep(*stamp, strategy(hand, terms)) if hand.roll else Roll(*stamp)
