"""A hand as My hands shows it: each keep beside the best one."""

from coach import positions, words
from coach.advice import advise
from coach.counsel import aim
from coach.picks import Pick
from coach.reasons import grounds
from coach.review.history import Played
from coach.review.judging import Judged
from coach.rivals import against, rather_than
from coach.situations import Situation
from tables.screens import narration


def card(hand: Played, only: Judged | None) -> dict[str, object]:
    """The whole hand, or only one of its keeps."""
    return {
        "hand": hand,
        "aim": aim(hand.review.situation),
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
        "reason": _why(pick, situation),
    }


def _why(pick: Pick, situation: Situation) -> str:
    """The coach's own reason is about the nearest rival, which the player may not have chosen."""
    if situation.played_for:
        return rather_than(pick.kept, pick.roll, pick.keep, situation)
    advice = advise(pick.kept, pick.roll, situation.variant, situation.to_beat or None)
    return f"{grounds(advice)[0]} {against(advice, pick.keep)}"
