"""All that the templates say of a game, whichever screen it is on."""

from tables.night.chart import chart
from tables.night.highlights import highlights
from tables.night.record import Record
from tables.night.sheets import score_sheet
from tables.night.square_up import square_up


def recap(record: Record) -> dict[str, object]:
    return {
        "race": record.race,
        "final": record.final,
        "rounds": len(record.rounds),
        "chart": chart(record),
        "highlights": highlights(record),
        **(score_sheet(record) if record.race else {"debts": square_up(record.totals)}),
    }
