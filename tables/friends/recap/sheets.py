"""The rounds as rows: for a spreadsheet, and for a race's score sheet."""

from collections.abc import Iterator

from tables.friends.recap.record import PlayerRound, Record
from tables.rules.hand import DICE
from tables.spreadsheet import Cell

# Spelled out, because a spreadsheet would parse "Die 1" as a date.
DIE_COLUMNS = [f"{nth} die" for nth in ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")]


def rows(record: Record) -> Iterator[list[Cell]]:
    """One row per hand. A player's Chips column sums to their last Net."""
    figures = ["Total"] if record.race else ["Pot", "Chips", "Net"]
    yield ["Round", "Player", *DIE_COLUMNS, "Score", "Result", *figures]
    for round_ in record.rounds:
        pushed = not record.race and not any(go.took_the_pot or go.shared for go in round_)
        for go in round_:
            dice = [*go.hand.kept, *[None] * go.hand.loose]
            after = [go.total] if record.race else [go.pot, go.change, go.total]
            yield [go.round, go.who.label, *dice, go.score, _result(go, pushed), *after]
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
    scores = ({go.who: go.score for go in round_} for round_ in record.rounds)
    return {
        "people": list(totals),
        "rows": [[row.get(who) for who in totals] for row in scores],
        "totals": list(totals.values()),
        "best": record.standings.places[0].total,
        "target": record.options.target,
    }


def _result(go: PlayerRound, pushed: bool) -> str:
    results = {
        "Won double": go.took_the_pot and go.doubled,
        "Won the roll-off": go.took_the_pot and go.roll_off > 0,
        "Won": go.took_the_pot,
        "Split": go.shared,
        "Left": go.lost == "left",
        "Timed out": go.lost == "away",
        "Cooked": go.hand.cooked,
        "No quali": go.no_quali,
        "Unfinished": go.score is None,
        "Carried over": go.stays == "carry-over",
        "Push": pushed and not go.stays,
    }
    return next((result for result, applies in results.items() if applies), "Scored")
