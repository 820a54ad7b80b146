"""Deals the pool into days so that a puzzle's place says nothing about its kind of answer.

The hardest puzzles are mostly answered by one die, so places cannot go by difficulty alone. Each
kind of answer is instead ranked by itself, and shared equally among the six places. Changing any of
this would change past days.
"""

import hashlib
from collections import defaultdict
from fractions import Fraction
from functools import cache

from coach.puzzles.pool import A_DAY, DAYS, Puzzle, pool

# Puzzles are dealt again only within a block of so many days, so that none returns much sooner.
_BLOCK = 90


def kind_of(puzzle: Puzzle) -> str:
    answer = max(puzzle.best, key=len)
    if len(answer) == len(puzzle.roll):
        return "all"
    return "a lone 6" if answer == (6,) else f"{min(len(answer), 4)} dice"


def listed(day: int) -> list[Puzzle]:
    """That day of the cycle, from 0, as the pool lists it."""
    return list(pool().values())[day * A_DAY : (day + 1) * A_DAY]


def balanced(day: int, since: int) -> list[Puzzle]:
    """That day of the cycle, when they have been balanced `since` that one."""
    place = (day - since) % _BLOCK
    return _block((day - place) % DAYS)[place]


@cache
def _block(first: int) -> list[list[Puzzle]]:
    puzzles = [puzzle for day in range(first, first + _BLOCK) for puzzle in listed(day % DAYS)]
    by_kind: defaultdict[str, list[Puzzle]] = defaultdict(list)
    for puzzle in sorted(puzzles, key=_hardness):
        by_kind[kind_of(puzzle)].append(puzzle)
    standing = {
        puzzle: Fraction(2 * rank + 1, 2 * len(alike))
        for alike in by_kind.values()
        for rank, puzzle in enumerate(alike)
    }
    puzzles.sort(key=lambda puzzle: (standing[puzzle], puzzle.id))
    openers, *levels = (puzzles[at : at + _BLOCK] for at in range(0, len(puzzles), _BLOCK))
    days = [[puzzle] for puzzle in openers]
    for level in levels:
        # The day that has got hardest chooses first, since it has the fewest to choose from.
        for day in sorted(days, key=lambda day: _hardness(day[-1]), reverse=True):
            day.append(_next_for(day, level))
            level.remove(day[-1])
    return sorted((sorted(day, key=_hardness) for day in days), key=lambda day: _hash(day[0]))


def _next_for(day: list[Puzzle], level: list[Puzzle]) -> Puzzle:
    """A harder puzzle than the day's last, if any is left."""
    harder = [puzzle for puzzle in level if _hardness(puzzle) > _hardness(day[-1])]
    return min(harder or [max(level, key=_hardness)], key=_hash)


def _hardness(puzzle: Puzzle) -> tuple[int, str]:
    return puzzle.difficulty, puzzle.id


def _hash(puzzle: Puzzle) -> bytes:
    return hashlib.sha256(f"balance {puzzle.id}".encode()).digest()
