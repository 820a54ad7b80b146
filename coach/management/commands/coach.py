"""`manage.py coach`: every keep of one roll, best first."""

from argparse import ArgumentParser
from textwrap import wrap
from typing import Any

from coach.explain import words
from coach.explain.reasons import reason
from coach.management.figures import Answer, FiguresCommand, table
from coach.parsing import read_dice, read_score_to_beat
from coach.solver.goals import SCORES_TO_BEAT, Outlook
from coach.solver.ranking import Advice, advise
from tables.rules.hand import Variant
from tables.rules.values import Faces


class Command(FiguresCommand):
    help = "Rank every keep of a roll, as in: coach --kept 14 --roll 2356 --beat 20"

    def add_arguments(self, parser: ArgumentParser) -> None:
        # `answer` parses these, because argparse would reject bad input with a page of usage.
        dice: dict[str, Any] = {"nargs": "*", "default": [], "metavar": "DICE"}
        parser.add_argument("--roll", help="the dice just rolled (required)", **dice)
        parser.add_argument("--kept", help="the dice kept before this roll", **dice)
        parser.add_argument(
            "--beat",
            metavar="N",
            help=f"the score to beat, from {SCORES_TO_BEAT[0]} to {SCORES_TO_BEAT[-1]}",
        )
        super().add_arguments(parser)

    def answer(self, variant: Variant, options: dict[str, Any]) -> Answer:
        kept, roll = (read_dice(" ".join(options[dice])) for dice in ("kept", "roll"))
        to_beat = None if options["beat"] is None else read_score_to_beat(options["beat"])
        advice = advise(kept, roll, variant, to_beat)
        chasing = [] if to_beat is None else ["Win", "Beat", "Tie"]
        headings = ["Keep", *chasing, "Qualify", "Average", "Cost"]
        return Answer(
            {"keeps": [_record(keep, outlook) for keep, outlook in advice.keeps.items()]},
            [
                f"{words.headline(advice.best, roll)}.",
                *wrap(reason(advice), width=78),
                "",
                *table([headings, *(_row(advice, keep) for keep in advice.keeps)]),
            ],
        )


def _record(keep: Faces, outlook: Outlook) -> dict[str, object]:
    chase = outlook.chase
    return {
        "keep": keep,
        "average": outlook.average,
        "qualify": outlook.qualify,
        "beat": chase and chase.beat,
        "tie": chase and chase.tie,
        "win": chase and chase.win,
    }


def _row(advice: Advice, keep: Faces) -> list[str]:
    outlook = advice.keeps[keep]
    chasing = (chase.win, chase.beat, chase.tie) if (chase := outlook.chase) else ()
    return [
        " ".join(map(str, keep)),
        *(words.percent(chance, 2) for chance in (*chasing, outlook.qualify)),
        words.points(outlook.average, 2),
        words.cost(advice.cost(keep)),
    ]
