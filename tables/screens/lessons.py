"""What teaches the game at a table. It gives the rules, and never the best keep."""

from django.utils.safestring import SafeString

from tables.language.current import gettext as _
from tables.language.current import per_language
from tables.rules.hand import Hand, Variant, missing
from tables.screens import hands, words
from tables.screens.fragments import Fragment, fragment

_EXAMPLE = (6, 6, 5, 3)


@per_language(256)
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
        return _about_both(_("To score, you need a {first} and a {second}."), needed)
    if hand.loose == 1:
        return words.fill("{}", hands.instruction(hand))
    if not hand.reach:
        return words.fill(_("<b>This hand can no longer qualify.</b> Keep the rest."))
    if not needed:
        text = _("<b>You qualify.</b> The other four dice are your score: you can reach {reach}.")
        return words.fill(text, reach=hand.reach)
    return _while_qualifying(hand, needed)


def _while_qualifying(hand: Hand, needed: tuple[int, ...]) -> SafeString:
    showing = [face for face in needed if face in hand.roll]
    if showing[1:]:
        text = _("<b>Keep a {first} and a {second}:</b> you need both. The other four dice score.")
        return _about_both(text, needed)
    if showing:
        text = _("<b>Keep a {face}:</b> you still need it. Tap the dice to keep.")
        return words.fill(text, face=showing[0])
    if not needed[1:]:
        return words.fill(
            _("<b>You still need a {face}.</b> Keep at least one die."), face=needed[0]
        )
    text = _("<b>You still need a {first} and a {second}.</b> Keep at least one die.")
    return _about_both(text, needed)


def _about_both(sentence: str, needed: tuple[int, ...]) -> SafeString:
    first, second = needed
    return words.fill(sentence, first=first, second=second)
