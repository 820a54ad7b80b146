"""For games in which everyone plays a hand at once, and the table plays for those who are late."""

from tables.rules import bots, moves
from tables.rules.context import MoveContext
from tables.rules.hand import Hand
from tables.rules.values import Translatable

NO_HAND = Translatable("You have no hand to play.")
# How many times in a row the table waits for a player, before it stops waiting for them.
MISSES_ALLOWED = 2


def unattended(hand: Hand) -> Hand:
    """Marks the keep from the current roll as made by the table, not by the player."""
    return hand.but(unattended=(*hand.unattended, len(hand.keeps))) if hand.roll else hand


def play_out(hand: Hand, terms: moves.Terms, strategy: bots.Strategy, context: MoveContext) -> Hand:
    while not hand.over:
        hand = moves.play(unattended(hand), bots.next_move(hand, terms, strategy), terms, context)
    return hand
