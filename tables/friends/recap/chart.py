"""Each player's net or total by round, laid out for the template to draw as SVG.

Lines are in the game's own units, and stretch to any size. Everything else is placed in per cent.
"""

from itertools import count

from tables.friends.recap.record import Record
from tables.rules.seating.state import Who
from tables.rules.values import Value

# With more players than this, each gets a separate small chart on the same scale.
MOST_TOGETHER = 5
MOST_STEPS = 5
MOST_BOLD_ROUNDS = 60


class Tick(Value, frozen=True):
    value: int
    at: float

    @property
    def thousands(self) -> int:
        """The value in thousands, for a short label such as 20k, or 0 to show it in full."""
        return self.value // 1000 if abs(self.value) >= 10_000 and not self.value % 1000 else 0


class Line(Value, frozen=True):
    who: Who
    totals: tuple[int, ...]
    # The y position of the line's end, in per cent, and the legend row that holds its name.
    ends_at: float
    row: int

    @property
    def named_at(self) -> float:
        return _per_cent(self.row + 0.5, MOST_TOGETHER)

    @property
    def points(self) -> str:
        return " ".join(f"{number},{-total}" for number, total in enumerate(self.totals))

    @property
    def total(self) -> int:
        return self.totals[-1]

    @property
    def turning_points(self) -> list[tuple[int, int]]:
        """For the text alternative: (round, total) at the high and low, unless 0 or final."""
        on_the_way = {max(self.totals), min(self.totals)} - {0, self.total}
        return sorted((self.totals.index(total), total) for total in on_the_way)


class Chart(Value, frozen=True):
    box: str
    lines: tuple[Line, ...]
    levels: tuple[Tick, ...]
    rounds: tuple[Tick, ...]

    @property
    def together(self) -> bool:
        return len(self.lines) <= MOST_TOGETHER

    @property
    def long(self) -> bool:
        return len(self.lines[0].totals) > MOST_BOLD_ROUNDS


def chart(record: Record) -> Chart:
    # Sort by final total, so that the connectors from lines to names do not cross.
    courses = sorted(
        ((who, record.course(who)) for who in record.top_players), key=lambda each: -each[1][-1]
    )
    totals = [total for _, course in courses for total in course]
    low, high = min(totals), max(totals)
    if low == high:
        low, high = (0, record.options.target) if record.race else (-1, 1)
    last = len(record.rounds)

    def down(total: int) -> float:
        return _per_cent(high - total, high - low)

    ends = [down(course[-1]) for _, course in courses]
    return Chart(
        box=f"0 {-high} {last} {high - low}",
        lines=tuple(
            Line(who, tuple(course), end, row)
            for (who, course), end, row in zip(courses, ends, _legend_rows(ends), strict=True)
        ),
        levels=tuple(Tick(total, down(total)) for total in _tick_values(low, high)),
        rounds=tuple(Tick(n, _per_cent(n, last)) for n in _tick_values(0, last) if n),
    )


def _legend_rows(ends: list[float]) -> list[int]:
    """Give each name its own legend row, as near to its line's end as the other names allow."""
    rows = [-1]
    for place, end in enumerate(ends):
        lowest = MOST_TOGETHER - len(ends) + place
        rows.append(max(rows[-1] + 1, min(int(end * MOST_TOGETHER / 100), lowest)))
    return rows[1:]


def _tick_values(low: int, high: int) -> range:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * MOST_STEPS >= high - low)
    return range(low + -low % step, high + 1, step)


def _per_cent(part: float, whole: int) -> float:
    return round(100 * part / whole, 2)
