"""A hand as My hands shows it: each keep beside the best one."""

from django.utils.translation import gettext_noop

from coach.explain import words
from coach.explain.advice_text import aim, why_not
from coach.pages import positions
from coach.questions import Question
from coach.review.history import Played
from coach.review.judging import Judged
from tables.language.current import gettext as _
from tables.screens import narration

_UNJUDGED = gettext_noop("This hand is not judged, because the rivals’ totals are not known.")


def card(hand: Played, only: Judged | None) -> dict[str, object]:
    """The whole hand, or only one of its keeps."""
    return {
        "hand": hand,
        "aim": aim(hand.review.situation) if hand.review.is_judged else _(_UNJUDGED),
        "ending": narration.headline(hand.ended.hand),
        "rows": [_row(hand, roll) for roll in ([only] if only else hand.review.rolls)],
    }


def _row(hand: Played, roll: Judged) -> dict[str, object]:
    pick, situation = roll.pick, hand.review.situation
    row: dict[str, object] = {
        "pick": pick,
        "tray": positions.tray(pick.kept, situation.variant),
        "played": positions.roll_with(pick.keep, pick.roll),
    }
    if not roll.cost:
        return row
    return row | {
        "cost": words.amount(roll.cost, situation.unit),
        "best": positions.roll_with(roll.best, pick.roll),
        "headline": words.headline(roll.best, pick.roll),
        "reason": why_not(pick.keep, pick.kept, pick.roll, situation),
        "explorer": Question(pick.kept, pick.roll, situation, pick.keep).address("hands"),
    }
