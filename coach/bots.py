"""The three strengths of bot, each a way to choose the dice to keep."""

from coach.solver.situations import Situation
from tables.rules.bots import Strategy
from tables.rules.hand import Hand, missing, reach
from tables.rules.moves import Contest, Terms
from tables.rules.seating.state import Strength
from tables.rules.values import Faces


def casual(hand: Hand, terms: Terms) -> Faces:
    """Takes a certain win if last to roll. Else keeps qualifiers and, once qualified, 5s and 6s."""
    rolls_last = isinstance(terms.played_for, Contest) and not terms.played_for.still_to_roll
    if rolls_last and reach(hand.kept + hand.roll, hand.variant) > terms.to_beat:
        return hand.roll
    needed = missing(hand.kept, hand.variant)
    keep = tuple(face for face in needed if face in hand.roll)
    if keep == needed:
        keep += tuple(face for face in hand.roll if face >= 5)
    return keep or (max(hand.roll),)


def sharp(hand: Hand, terms: Terms) -> Faces:
    """Plays best against the score to beat, but ignores the other players' chances."""
    return Situation(hand.variant, terms.to_beat, needs=terms.needs).play.best(hand.kept, hand.roll)


def perfect(hand: Hand, terms: Terms) -> Faces:
    """Maximises expected chips at this table or, in a race, the chance of winning it."""
    return Situation.of(hand.variant, terms).play.best(hand.kept, hand.roll)


STRATEGIES: dict[Strength, Strategy] = {"casual": casual, "sharp": sharp, "perfect": perfect}
