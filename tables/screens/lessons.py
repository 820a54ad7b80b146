"""What teaches the game at a table. It gives the rules, and never the best keep."""

from functools import lru_cache

from django.utils.safestring import SafeString

from tables.rules.hand import Hand, Variant, missing
from tables.screens import hands, words
from tables.screens.fragments import Fragment, fragment

_EXAMPLE = (6, 6, 5, 3)


@lru_cache(256)
def lesson(variant: Variant, goal: str) -> Fragment:
    """The rules of a hand in three lines, with an example and a sentence on what wins."""
    first, second = variant.qualifiers
    example = Hand(variant, ((first, second, *_EXAMPLE),))
    return fragment(
        "tables/lesson",
        first=first,
        second=second,
        tray=hands.tray(example, "ivory"),
        score=example.score,
        goal=goal,
    )


def what_the_dice_mean(hand: Hand) -> SafeString:
    """For the line over the tray, while the hand is being played."""
    needed = missing(hand.kept, hand.variant)
    if not hand.step:
        return words.fill("To score, you need a {} and a {}.", *needed)
    if hand.loose == 1:
        return words.fill("{}", hands.instruction(hand))
    if not hand.reach:
        return words.fill("<b>This hand can no longer qualify.</b> Keep the rest.")
    if not needed:
        text = "<b>You qualify.</b> The other four dice are your score: you can reach {}."
        return words.fill(text, hand.reach)
    return _while_qualifying(hand, needed)


def _while_qualifying(hand: Hand, needed: tuple[int, ...]) -> SafeString:
    match [face for face in needed if face in hand.roll], needed:
        case [_, _], _:
            text = "<b>Keep a {} and a {}:</b> you need both. The other four dice score."
            return words.fill(text, *needed)
        case [face], _:
            return words.fill("<b>Keep a {}:</b> you still need it. Tap the dice to keep.", face)
        case _, [face]:
            return words.fill("<b>You still need a {}.</b> Keep at least one die.", face)
    return words.fill("<b>You still need a {} and a {}.</b> Keep at least one die.", *needed)
