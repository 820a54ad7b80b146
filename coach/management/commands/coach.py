"""`manage.py coach`: every keep of one roll, best first."""

from argparse import ArgumentParser
from textwrap import wrap
from typing import Any

from coach.explain import words
from coach.explain.advice_text import advice_text
from coach.explain.reasons import reason
from coach.management.figures import Answer, FiguresCommand, table
from coach.parsing import read_dice, read_race, read_score_to_beat
from coach.solver.goals import SCORES_TO_BEAT, Outlook, outlook_of
from coach.solver.ranking import Advice, advise
from coach.solver.situations import Situation
from tables.rules.hand import Variant
from tables.rules.values import Faces, Refused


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
        parser.add_argument("--needs", metavar="N", help="in a race, the points to the target")
        parser.add_argument(
            "--rivals",
            nargs="+",
            metavar="N,N",
            help="what each rival needs, in their order of play, with commas between",
        )
        super().add_arguments(parser)

    def answer(self, variant: Variant, options: dict[str, Any]) -> Answer:
        kept, roll = (read_dice(" ".join(options[dice])) for dice in ("kept", "roll"))
        to_beat = None if options["beat"] is None else read_score_to_beat(options["beat"])
        advice = advise(kept, roll, variant, to_beat)
        if options["needs"] is not None or options["rivals"]:
            return _in_a_race(advice, options)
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


def _in_a_race(advice: Advice, options: dict[str, Any]) -> Answer:
    if options["needs"] is None or not options["rivals"]:
        raise Refused("For a race, give both --needs and --rivals.")
    if advice.to_beat is not None:
        raise Refused("A race has no score to beat, so leave out --beat.")
    race = read_race(options["needs"], " ".join(options["rivals"]))
    kept, roll = advice.hand.kept, advice.hand.roll
    situation = Situation(advice.hand.variant, played_for=race)
    text = advice_text(kept, roll, situation)
    records = [
        _record(option.keep, outlook_of(situation.play, kept + option.keep, None))
        | {"win": words.chance(situation.worth(kept + option.keep))}
        for option in text.options
    ]
    rows = (
        [" ".join(map(str, option.keep)), *dict(option.figures).values(), option.cost or "0"]
        for option in text.options
    )
    headings = ["Keep", *dict(text.best.figures), "Cost"]
    lines = [f"{text.headline}.", *wrap(text.reason, width=78), "", *table([headings, *rows])]
    return Answer({"keeps": records}, lines)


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
