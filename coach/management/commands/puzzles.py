"""`manage.py puzzles`: the whole pool."""

from typing import Any

from coach.management.listing import ListingCommand
from coach.puzzles.pool import Puzzle, pool


class Command(ListingCommand):
    help = "List every puzzle with its answers, easiest first."

    def puzzles(self, options: dict[str, Any]) -> list[Puzzle]:
        return sorted(pool().values(), key=lambda puzzle: puzzle.difficulty)
