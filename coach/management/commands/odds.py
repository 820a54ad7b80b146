"""`manage.py odds`: what a fresh hand is worth."""

from typing import Any

from coach.management.figures import Answer, FiguresCommand, table
from coach.odds import odds
from coach.words import percent, points
from tables.rules.hand import Variant


class Command(FiguresCommand):
    help = "Print the odds of a fresh hand under best play."

    def answer(self, variant: Variant, options: dict[str, Any]) -> Answer:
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
