"""`manage.py odds`: what a fresh hand is worth, and each seat of a table."""

from argparse import ArgumentParser
from typing import Any

from coach.management.figures import Answer, FiguresCommand, table
from coach.odds import odds
from coach.whole_table import SIZES, seat_values
from coach.words import percent, points
from tables.rules.hand import Variant
from tables.rules.typed import read_number


class Command(FiguresCommand):
    help = "Print the odds of a fresh hand under best play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--seats",
            metavar="N",
            help=f"add what each seat is worth at a table of N, from {SIZES[0]} to {SIZES[-1]}",
        )
        super().add_arguments(parser)

    def answer(self, variant: Variant, options: dict[str, Any]) -> Answer:
        if options["seats"] is None:
            return self.fresh_hand(variant)
        values = seat_values(read_number(options["seats"], SIZES, "The number of seats"), variant)
        rows = [[str(seat), f"{value:+.4f}"] for seat, value in enumerate(values, start=1)]
        hand = self.fresh_hand(variant)
        heading = f"A table of {len(values)} under best play, the starter first:"
        return Answer(
            hand.data | {"seat_values": values},
            [*hand.lines, "", heading, "", *table([["Seat", "Antes a round"], *rows])],
        )

    def fresh_hand(self, variant: Variant) -> Answer:
        fresh = odds(variant)
        wins = {score: chase.win for score, chase in fresh.chasing.items()}
        rows = [
            [str(score), *(percent(chance, 2) for chance in (chase.win, chase.beat, chase.tie))]
            for score, chase in fresh.chasing.items()
        ]
        return Answer(
            {"average": fresh.average, "qualify": fresh.qualify, "win": wins},
            [
                f"A fresh hand of {variant}, played for the average:",
                "",
                *table(
                    [["Average", points(fresh.average, 2)], ["Qualify", percent(fresh.qualify, 2)]]
                ),
                "",
                *table([["Chasing", "Win", "Beat", "Tie"], *rows]),
            ],
        )
