"""Every tray that a hand can hold, and the tray that each keep of each roll leads to."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import factorial
from typing import NamedTuple, TypeAlias

import numpy as np
from cachetools.func import lru_cache
from numpy.typing import NDArray

from tables.rules.hand import DICE, Variant, missing, reach
from tables.rules.values import Faces

FACES = range(1, 7)

Whole: TypeAlias = NDArray[np.int64]


class Tray(NamedTuple):
    """All that matters about the dice kept so far."""

    loose: int
    missing: Faces
    pips: int

    @classmethod
    def of(cls, kept: Faces, variant: Variant) -> "Tray":
        return cls(DICE - len(kept), missing(kept, variant), sum(kept))


@dataclass(frozen=True)
class Layer:
    """The trays that leave the same number of dice to roll."""

    loose: int
    trays: list[int]
    ways: Whole
    """By roll: how many orders its dice can land in."""
    leads_to: Whole
    """By keep, tray and roll: the number of the next tray."""


@dataclass(frozen=True)
class Trays:
    """The trays of one variant, numbered from the empty one."""

    numbers: dict[Tray, int]
    examples: list[Faces]
    """By tray: some dice that make it."""
    scores: dict[int, int]
    """By full tray: its score."""
    layers: list[Layer]
    """Ordered by the number of dice left to roll, from one to six."""


def rolls(dice: int) -> list[Faces]:
    """The distinct rolls of that many dice, each from low to high."""
    return list(combinations_with_replacement(FACES, dice))


def keeps(roll: Faces) -> set[Faces]:
    """The distinct keeps of a roll, each from low to high."""
    return {keep for size in range(len(roll)) for keep in combinations(sorted(roll), size + 1)}


@lru_cache(maxsize=None)
def trays(variant: Variant) -> Trays:
    numbers = {Tray.of((), variant): 0}
    examples: list[Faces] = [()]
    steps = []
    # The list grows as it is walked, so this is a breadth-first search, with full trays last.
    for kept in examples:
        if len(kept) == DICE:
            break
        for face in FACES:
            number = numbers.setdefault(Tray.of((*kept, face), variant), len(examples))
            if number == len(examples):
                examples.append((*kept, face))
            steps.append(number)
    one_more = np.reshape(steps, (-1, len(FACES)))
    return Trays(
        numbers,
        examples,
        {n: reach(examples[n], variant) for tray, n in numbers.items() if not tray.loose},
        [
            _layer(loose, [n for tray, n in numbers.items() if tray.loose == loose], one_more)
            for loose in range(1, DICE + 1)
        ],
    )


def tray_number(kept: Faces, variant: Variant) -> int:
    return _tray_number(tuple(sorted(kept)), variant)


def keeps_and_trays(kept: Faces, roll: Faces, variant: Variant) -> tuple[list[Faces], Whole]:
    """The distinct keeps of a roll, and the number of the tray that each leads to."""
    return _keeps_and_trays(tray_number(kept, variant), tuple(sorted(roll)), variant)


@lru_cache(maxsize=8192)
def _keeps_and_trays(tray: int, roll: Faces, variant: Variant) -> tuple[list[Faces], Whole]:
    kept, choices = trays(variant).examples[tray], list(keeps(roll))
    return choices, np.array([tray_number(kept + keep, variant) for keep in choices])


@cache
def _tray_number(kept: Faces, variant: Variant) -> int:
    return trays(variant).numbers[Tray.of(kept, variant)]


def _layer(loose: int, numbers: list[int], one_more: Whole) -> Layer:
    faces = np.array(rolls(loose))
    leads_to = np.tile(np.reshape(numbers, (1, -1, 1)), len(faces))
    # Each die doubles the keeps: those without it, then those with it.
    for die in faces.T:
        leads_to = np.concatenate([leads_to, one_more[leads_to, die - 1]])
    face_counts = (faces[:, :, None] == FACES).sum(axis=1)
    factorials = np.array([factorial(n) for n in range(loose + 1)])
    ways = factorial(loose) // factorials[face_counts].prod(axis=1)
    # The first keep is of no dice, which the rules forbid.
    return Layer(loose, numbers, ways, leads_to[1:])
