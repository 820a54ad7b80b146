"""`manage.py daily`: one day's six puzzles."""

from argparse import ArgumentParser
from typing import Any

from coach.management.listing import ListingCommand
from coach.puzzles import days
from coach.puzzles.pool import Puzzle


class Command(ListingCommand):
    help = "List a day's puzzles with their answers, as in: daily --date 2027-01-01"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--date", help="past or future (default: today in UTC)")
        super().add_arguments(parser)

    def puzzles(self, options: dict[str, Any]) -> list[Puzzle]:
        typed = options["date"]
        return days.puzzles(days.today({}) if typed is None else days.read(str(typed)))
