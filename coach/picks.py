"""Splits a hand into picks: each roll, the dice kept before it, and the dice kept from it."""

from tables.rules.hand import Hand
from tables.rules.values import Faces, Value


class Pick(Value, frozen=True):
    step: int
    kept: Faces
    roll: Faces
    keep: Faces
    """Empty if the roll is still on the felt."""
    unattended: bool
    hinted: bool

    @property
    def chosen(self) -> bool:
        """Whether the player made this keep, and could have made another."""
        return bool(self.keep) and len(self.roll) > 1 and not self.unattended


def picks(hand: Hand) -> list[Pick]:
    made = zip((*hand.kept_from, hand.roll), (*hand.keeps, ()), strict=True)
    return [
        Pick(
            step,
            sum(hand.keeps[:step], ()),
            roll,
            keep,
            step in hand.unattended,
            step in hand.hinted,
        )
        for step, (roll, keep) in enumerate(made)
        if roll
    ]


def set_up(pick: Pick, hand: Hand) -> Hand:
    """Builds a playable hand at this pick. An empty roll in `kept_from` marks it as set up."""
    return Hand(hand.variant, keeps=(pick.kept,), kept_from=((),), roll=pick.roll)


def was_set_up(hand: Hand) -> bool:
    return () in hand.kept_from
