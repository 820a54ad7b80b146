"""Dice, variants, scores to beat and rules for ties, read as people type them."""

import re
from typing import get_args

from coach.explain.words import listed
from coach.solver.goals import SCORES_TO_BEAT
from coach.solver.trays import FACES
from tables.rules.hand import Variant
from tables.rules.moves import Tie
from tables.rules.parsing import read_number
from tables.rules.values import Faces, Refused

TIES: tuple[Tie, ...] = get_args(Tie)


def read_dice(typed: str) -> Faces:
    """One digit a die, with any spaces or commas between them."""
    return tuple(read_number(die, FACES, "A die") for die in re.sub(r"[\s,，、]", "", typed))


def read_score_to_beat(typed: int | str) -> int:
    return read_number(typed, SCORES_TO_BEAT, "The score to beat")


def read_variant(typed: str) -> Variant:
    try:
        return Variant("-".join(map(str, sorted(read_dice(re.sub("[-–－]", "", typed))))))
    except (Refused, ValueError):
        raise Refused(f"The variant must be {listed(list(Variant), 'or')}.") from None


def read_tie(typed: str) -> Tie:
    for tie in TIES:
        if tie == re.sub(r"[\s_]+", "-", typed.strip().lower()):
            return tie
    raise Refused(f"The rule for ties must be {listed(TIES, 'or')}.")
