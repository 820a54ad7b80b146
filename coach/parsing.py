"""Dice, variants, scores to beat, rules for ties and races, read as people type them."""

import re
from typing import get_args

from coach.solver.goals import SCORES_TO_BEAT
from coach.solver.race import FURTHEST
from coach.solver.trays import FACES
from tables.rules.hand import Variant
from tables.rules.moves import Race, Tie
from tables.rules.parsing import read_number
from tables.rules.seating.state import SEATS
from tables.rules.values import Faces, Refused, Translatable

TIES: tuple[Tie, ...] = get_args(Tie)
# Spaces, and the commas of Latin, Chinese, Japanese and Arabic keyboards.
_BETWEEN = re.compile(r"[\s,，、،]+")


def read_dice(typed: str) -> Faces:
    """One digit a die, with any spaces or commas between them."""
    return tuple(read_number(die, FACES, Translatable("A die")) for die in _BETWEEN.sub("", typed))


def read_score_to_beat(typed: int | str) -> int:
    return read_number(typed, SCORES_TO_BEAT, Translatable("The score to beat"))


def read_variant(typed: str) -> Variant:
    try:
        return Variant("-".join(map(str, sorted(read_dice(re.sub("[-–－]", "", typed))))))
    except (Refused, ValueError):
        raise Refused("The variant must be {choices}.", choices=tuple(Variant)) from None


def read_tie(typed: str) -> Tie:
    for tie in TIES:
        if tie == re.sub(r"[\s_]+", "-", typed.strip().lower()):
            return tie
    raise Refused("The rule for ties must be {choices}.", choices=TIES)


def read_race(needs: str, rivals: str, still_to_roll: str | None = None) -> Race:
    """`still_to_roll` is given for equal turns, in which someone may be past the target."""
    typed = _BETWEEN.sub(" ", rivals).strip().split(" ")
    if len(typed) >= SEATS:
        raise Refused("A race has at most {count} rivals.", count=SEATS - 1)
    known = range(1 if still_to_roll is None else -FURTHEST, FURTHEST + 1)
    race = Race(
        read_number(needs, known, Translatable("The score needed")),
        tuple(read_number(each, known, Translatable("What a rival needs")) for each in typed),
    )
    if still_to_roll is None:
        return race
    later = read_number(
        still_to_roll, range(len(typed) + 1), Translatable("The number still to roll")
    )
    return race.but(still_to_roll=later)
