"""Dice, variants and scores to beat, read as people type them."""

import re

from coach.goals import SCORES_TO_BEAT
from coach.trays import FACES
from coach.words import listed
from tables.rules.hand import Variant
from tables.rules.typed import read_number
from tables.rules.values import Faces, Refused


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
