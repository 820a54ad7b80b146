"""A game's highlights. Players who tie for a highlight share it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from statistics import mean

from django.template.defaultfilters import pluralize

from tables.friends.recap.record import PlayerRound, Record
from tables.rules.seating.state import Who
from tables.rules.values import Faces, Value
from tables.standouts import Standout

# If more players than this tie for a highlight, it goes to whoever achieved it most often.
MOST_SHARING = 3


class Highlight(Value, frozen=True):
    """With no `people`, the `note` says why nobody earned it."""

    title: str
    note: str
    figure: str = ""
    people: tuple[Who, ...] = ()
    dice: Faces = ()


def judged(record: Record, standouts: Iterable[Standout]) -> list[Highlight]:
    return [
        Highlight(it.title, it.unit.capitalize(), it.figure, people)
        for it in standouts
        if (people := tuple(who for who in record.totals if who.seat in it.seats))
    ]


def highlights(record: Record) -> tuple[Highlight, ...]:
    parts = record.parts
    if record.race:
        no_qualis = (part for part in parts if part.no_quali)
        return (
            _best_hand(parts),
            _best_average(parts),
            _most_often("Most no qualis", no_qualis, "Nobody missed a qualifier"),
        )
    cooked = (part for part in parts if part.hand.cooked)
    return (
        _best_hand(parts),
        _largest_pot(parts),
        _most_often("Most often cooked", cooked, "Nobody was cooked"),
    )


def _best_hand(parts: list[PlayerRound]) -> Highlight:
    best = _highest(parts, lambda part: part.score or 0)
    if not best:
        return Highlight("Best hand", "Nobody scored")
    shown = _award("Best hand", str(best[0].score), best)
    dice = {_qualifiers_first(part) for part in best if part.hand.kept}
    return shown.but(dice=dice.pop()) if len(dice) == 1 else shown


def _largest_pot(parts: list[PlayerRound]) -> Highlight:
    best = _highest(parts, lambda part: part.pot if part.took_the_pot or part.shared else 0)
    if not best:
        return Highlight("Largest pot", "Nobody won a pot")
    return _award("Largest pot", f"{best[0].pot:,}", best)


def _best_average(parts: list[PlayerRound]) -> Highlight:
    scores = defaultdict(list)
    for part in parts:
        if part.score is not None:
            scores[part.who].append(part.score)
    best, people = _leaders({who: mean(theirs) for who, theirs in scores.items()})
    if not best:
        return Highlight("Best average", "Nobody scored")
    return Highlight("Best average", "Points a hand", f"{best:.1f}", people)


def _most_often(title: str, parts: Iterable[PlayerRound], otherwise: str) -> Highlight:
    times, people = _leaders(Counter(part.who for part in parts))
    if not times:
        return Highlight(title, otherwise)
    note = f"{times} hand{pluralize(times)}{' each' if len(people) > 1 else ''}"
    return Highlight(title, note, f"{times}×", people)


def _highest(parts: list[PlayerRound], figure: Callable[[PlayerRound], int]) -> list[PlayerRound]:
    best = max(map(figure, parts), default=0)
    return [part for part in parts if best and figure(part) == best]


def _leaders(figures: Mapping[Who, float]) -> tuple[float, tuple[Who, ...]]:
    best = max(figures.values(), default=0)
    return best, tuple(who for who, figure in figures.items() if figure == best)


def _award(title: str, figure: str, parts: list[PlayerRound]) -> Highlight:
    counts = Counter(part.who for part in parts)
    times, people = _leaders(counts)
    if len(counts) > MOST_SHARING and times > 1:
        return Highlight(title, f"Most often: {times} times", figure, people)
    rounds = {part.round for part in parts}
    when = f"Round {min(rounds)}" if len(rounds) == 1 else f"In {len(rounds)} rounds"
    return Highlight(title, when, figure, tuple(counts))


def _qualifiers_first(part: PlayerRound) -> Faces:
    qualifiers = part.hand.variant.qualifiers
    return (*qualifiers, *sorted((Counter(part.hand.kept) - Counter(qualifiers)).elements()))
