"""The template context for a game's recap, shared by every screen that shows one."""

from tables.friends.recap.chart import chart
from tables.friends.recap.highlights import highlights, judged
from tables.friends.recap.record import Record
from tables.friends.recap.sheets import score_sheet
from tables.friends.recap.square_up import square_up
from tables.standouts import Standout


def recap(record: Record, standouts: tuple[Standout, ...] = ()) -> dict[str, object]:
    return {
        "race": record.race,
        "final": record.final,
        "rounds": len(record.rounds),
        "players": len(record.totals),
        "most_debts": len(record.totals),
        "chart": chart(record),
        "highlights": [*judged(record, standouts), *highlights(record)],
        **(score_sheet(record) if record.race else {"debts": square_up(record.totals)}),
    }
