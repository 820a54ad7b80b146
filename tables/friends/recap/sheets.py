"""The rounds as rows: for a spreadsheet, and for a race's score sheet."""

from collections.abc import Iterator

from tables.friends.recap.record import PlayerRound, Record
from tables.rules.hand import DICE
from tables.spreadsheet import Cell

DIE_COLUMNS = [f"{nth} die" for nth in ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")]


def rows(record: Record) -> Iterator[list[Cell]]:
    """One row per hand. A player's Chips column sums to their last Net."""
    figures = ["Total"] if record.race else ["Pot", "Chips", "Net"]
    yield ["Round", "Player", *DIE_COLUMNS, "Score", "Result", *figures]
    for round_ in record.rounds:
        pushed = not record.race and not any(part.took_the_pot or part.shared for part in round_)
        for part in round_:
            dice = [*part.hand.kept, *[None] * part.hand.loose]
            after = [part.total] if record.race else [part.pot, part.change, part.total]
            yield [part.round, part.who.label, *dice, part.score, _result(part, pushed), *after]
    for who, chips in record.returned.items():
        yield [
            None,
            who.label,
            *[None] * DICE,
            None,
            "Ante returned",
            None,
            chips,
            record.totals[who],
        ]


def score_sheet(record: Record) -> dict[str, object]:
    totals = {who: record.totals[who] for who in record.top_players}
    scores = ({part.who: part.score for part in round_} for round_ in record.rounds)
    return {
        "people": list(totals),
        "rows": [[row.get(who) for who in totals] for row in scores],
        "totals": list(totals.values()),
        "best": record.standings.places[0].total,
        "target": record.options.target,
    }


def _result(part: PlayerRound, pushed: bool) -> str:
    results = {
        "Won double": part.took_the_pot and part.doubled,
        "Won the roll-off": part.took_the_pot and part.roll_off > 0,
        "Won": part.took_the_pot,
        "Split": part.shared,
        "Left": part.lost == "left",
        "Timed out": part.lost == "away",
        "Cooked": part.hand.cooked,
        "No quali": part.no_quali,
        "Unfinished": part.score is None,
        "Carried over": part.stays == "carry-over",
        "Push": pushed and not part.stays,
    }
    return next((result for result, applies in results.items() if applies), "Scored")
