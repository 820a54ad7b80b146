"""Fragments for read-only dice: a roll with its keep, and a position with its advice."""

from coach.explain.advice_text import advice_text, aim, why_not
from coach.solver.situations import Situation
from tables.rules.hand import Hand, Variant
from tables.rules.values import Faces
from tables.screens import hands
from tables.screens.fragments import Fragment, fragment


def tray(kept: Faces, variant: Variant) -> Fragment:
    return hands.tray(Hand(variant, (kept,)), "ivory", "mini")


def roll_with(keep: Faces, roll: Faces) -> Fragment:
    chosen = (roll[:place].count(face) < keep.count(face) for place, face in enumerate(roll))
    return fragment(
        "coach/card#roll", roll=roll, keep=keep, dice=tuple(zip(roll, chosen, strict=True))
    )


def example(kept: Faces, roll: Faces, situation: Situation, mistake: Faces = ()) -> Fragment:
    """With a `mistake`, the reason is about that keep."""
    advice = advice_text(kept, roll, situation)
    return fragment(
        "coach/example",
        aim=aim(situation),
        tray=tray(kept, situation.variant),
        roll=roll_with(advice.best.keep, roll),
        headline=advice.headline,
        reason=why_not(mistake, kept, roll, situation) if mistake else advice.reason,
    )
