"""`manage.py odds`: what a fresh hand is worth, and each seat of a table."""

from argparse import ArgumentParser
from typing import Any

from coach.explain.words import house_rules, percent, points
from coach.management.figures import Answer, FiguresCommand, table
from coach.parsing import TIES, read_tie
from coach.solver.odds import odds
from coach.solver.whole_table import SIZES, seat_values
from tables.language import formats
from tables.rules.hand import Variant
from tables.rules.parsing import read_number
from tables.rules.values import Refused


class Command(FiguresCommand):
    help = "Print the odds of a fresh hand under best play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--seats",
            metavar="N",
            help=f"add what each seat is worth at a table of N, from {SIZES[0]} to {SIZES[-1]}",
        )
        parser.add_argument(
            "--tie",
            metavar="RULE",
            help=f"with --seats, what a tie does: {formats.listed(TIES, 'or')} (default: push)",
        )
        parser.add_argument(
            "--double-24", action="store_true", help="with --seats, a 24 that wins pays double"
        )
        super().add_arguments(parser)

    def answer(self, variant: Variant, options: dict[str, Any]) -> Answer:
        if options["seats"] is None:
            if options["tie"] is not None or options["double_24"]:
                raise Refused("House rules change only what the seats are worth: give --seats too.")
            return self.fresh_hand(variant)
        seats = read_number(options["seats"], SIZES, "The number of seats")
        tie = "push" if options["tie"] is None else read_tie(options["tie"])
        values = seat_values(seats, variant, tie, options["double_24"])
        rows = [[str(seat), f"{value:+.4f}"] for seat, value in enumerate(values, start=1)]
        hand = self.fresh_hand(variant)
        rules = ", ".join(house_rules(tie, options["double_24"]))
        heading = f"A table of {seats}{rules and f' ({rules})'} under best play, the starter first:"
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
