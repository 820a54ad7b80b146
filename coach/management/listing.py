"""The base class of `puzzles` and `daily`, which list puzzles with answers as a table or JSON."""

import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from coach.management.figures import table
from coach.puzzles.pool import Puzzle, digits
from tables.rules.values import Refused

_HEADINGS = ["Puzzle", "Kept", "Roll", "Beat", "Best", "Theme", "Difficulty"]


class ListingCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print JSON")

    def puzzles(self, options: dict[str, Any]) -> list[Puzzle]:
        raise NotImplementedError

    def handle(self, *args: str, **options: Any) -> None:
        try:
            puzzles = self.puzzles(options)
        except Refused as refusal:
            raise CommandError(refusal) from None
        if options["json"]:
            self.stdout.write(json.dumps({"puzzles": [_record(puzzle) for puzzle in puzzles]}))
        else:
            self.stdout.write("\n".join(table([_HEADINGS, *map(_row, puzzles)])))


def _record(puzzle: Puzzle) -> dict[str, object]:
    fields = ("id", "kept", "roll", "beat", "best", "theme", "difficulty")
    return {field: getattr(puzzle, field) for field in fields}


def _row(puzzle: Puzzle) -> list[str]:
    position = [digits(puzzle.kept) or "-", digits(puzzle.roll), str(puzzle.beat or "-")]
    best = " or ".join(map(digits, puzzle.best))
    return [puzzle.id, *position, best, puzzle.theme, str(puzzle.difficulty)]
