"""The layout of an SVG chart that compares the viewer's season with the leader's, by night."""

from itertools import accumulate

from clubs.season.people import SeasonPerson
from clubs.season.tally import Tally
from tables.rules.values import Value

# The plot within the picture's view box. Names go to its right.
_LEFT, _RIGHT, _TOP, _BOTTOM = 10, 270, 10, 90
_LINE_HEIGHT = 13


class Course(Value, frozen=True):
    face: SeasonPerson
    total: int
    points: str
    ends_at: float
    named_at: float


class Chart(Value, frozen=True):
    # A season of races has no nets, so its chart is of games won.
    for_chips: bool
    # The viewer's line comes last, so it is drawn on top.
    courses: tuple[Course, ...]
    zero_at: float

    @property
    def names_zero(self) -> bool:
        return all(abs(course.named_at - self.zero_at) >= _LINE_HEIGHT for course in self.courses)


def chart(tally: Tally, reader: int) -> Chart | None:
    played = [line.face for line in tally.lines if line.place]
    if not played:
        return None
    mine = [face for face in played if face.id == reader]
    shown = [*[face for face in played if face.id != reader][: 2 - len(mine)], *mine]
    by_night = [night.nets if tally.for_chips else night.wins for night in tally.nights]
    totals = [list(accumulate((it[face.id] for it in by_night), initial=0)) for face in shown]
    low, high = min(map(min, totals)), max(map(max, totals))

    def down(total: int) -> float:
        share = (high - total) / (high - low) if high > low else 0.5
        return round(_TOP + share * (_BOTTOM - _TOP), 1)

    def points(course: list[int]) -> str:
        step = (_RIGHT - _LEFT) / len(by_night)
        return " ".join(f"{_LEFT + at * step:.1f},{down(total)}" for at, total in enumerate(course))

    ends = [down(course[-1]) for course in totals]
    courses = (
        Course(face, course[-1], points(course), end, named_at)
        for face, course, end, named_at in zip(
            shown, totals, ends, _label_positions(ends), strict=True
        )
    )
    return Chart(tally.for_chips, tuple(courses), down(0))


def _label_positions(ends: list[float]) -> list[float]:
    """The labels' y positions. Two that would overlap are moved apart around their midpoint."""
    if max(ends) - min(ends) >= _LINE_HEIGHT or len(ends) == 1:
        return ends
    half = _LINE_HEIGHT / 2 if ends[0] > ends[1] else -_LINE_HEIGHT / 2
    return [sum(ends) / 2 + half, sum(ends) / 2 - half]
