"""The three strengths of bot, each a way to choose the dice to keep."""

from coach.goals import best_play
from tables.rules.bots import Strategy
from tables.rules.hand import Hand, missing
from tables.rules.moves import Terms
from tables.rules.seating.state import Strength
from tables.rules.values import Faces


def casual(hand: Hand, terms: Terms) -> Faces:
    """Rules of thumb: qualifiers on sight, and once both are in, fives and sixes."""
    needed = missing(hand.kept, hand.variant)
    keep = tuple(face for face in needed if face in hand.roll)
    if keep == needed:
        keep += tuple(face for face in hand.roll if face >= 5)
    return keep or (max(hand.roll),)


def sharp(hand: Hand, terms: Terms) -> Faces:
    """The coach's play against the score to beat, with no thought for those still to roll."""
    return best_play(hand.variant, terms.to_beat or None).best(hand.kept, hand.roll)


STRATEGIES: dict[Strength, Strategy] = {"casual": casual, "sharp": sharp, "perfect": sharp}
