"""A game's three highlights. Players who tie for a highlight share it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from statistics import mean

from django.template.defaultfilters import pluralize

from tables.friends.recap.record import PlayerRound, Record
from tables.rules.seating.state import Who
from tables.rules.values import Faces, Value

# If more players than this tie for a highlight, it goes to whoever achieved it most often.
MOST_SHARING = 3


class Highlight(Value, frozen=True):
    """With no `people`, the `note` says why nobody earned it."""

    title: str
    note: str
    figure: str = ""
    people: tuple[Who, ...] = ()
    dice: Faces = ()


def highlights(record: Record) -> tuple[Highlight, ...]:
    goes = record.goes
    if record.race:
        no_qualis = (go for go in goes if go.no_quali)
        return (
            _best_hand(goes),
            _best_average(goes),
            _most_often("Most no qualis", no_qualis, "Nobody missed a qualifier"),
        )
    cooked = (go for go in goes if go.hand.cooked)
    return (
        _best_hand(goes),
        _largest_pot(goes),
        _most_often("Most often cooked", cooked, "Nobody was cooked"),
    )


def _best_hand(goes: list[PlayerRound]) -> Highlight:
    best = _highest(goes, lambda go: go.score or 0)
    if not best:
        return Highlight("Best hand", "Nobody scored")
    shown = _award("Best hand", str(best[0].score), best)
    dice = {_qualifiers_first(go) for go in best if go.hand.kept}
    return shown.but(dice=dice.pop()) if len(dice) == 1 else shown


def _largest_pot(goes: list[PlayerRound]) -> Highlight:
    best = _highest(goes, lambda go: go.pot if go.took_the_pot or go.shared else 0)
    if not best:
        return Highlight("Largest pot", "Nobody won a pot")
    return _award("Largest pot", f"{best[0].pot:,}", best)


def _best_average(goes: list[PlayerRound]) -> Highlight:
    scores = defaultdict(list)
    for go in goes:
        if go.score is not None:
            scores[go.who].append(go.score)
    best, people = _leaders({who: mean(theirs) for who, theirs in scores.items()})
    if not best:
        return Highlight("Best average", "Nobody scored")
    return Highlight("Best average", "Points a hand", f"{best:.1f}", people)


def _most_often(title: str, goes: Iterable[PlayerRound], otherwise: str) -> Highlight:
    times, people = _leaders(Counter(go.who for go in goes))
    if not times:
        return Highlight(title, otherwise)
    note = f"{times} hand{pluralize(times)}{' each' if len(people) > 1 else ''}"
    return Highlight(title, note, f"{times}×", people)


def _highest(goes: list[PlayerRound], figure: Callable[[PlayerRound], int]) -> list[PlayerRound]:
    best = max(map(figure, goes), default=0)
    return [go for go in goes if best and figure(go) == best]


def _leaders(figures: Mapping[Who, float]) -> tuple[float, tuple[Who, ...]]:
    best = max(figures.values(), default=0)
    return best, tuple(who for who, figure in figures.items() if figure == best)


def _award(title: str, figure: str, goes: list[PlayerRound]) -> Highlight:
    counts = Counter(go.who for go in goes)
    times, people = _leaders(counts)
    if len(counts) > MOST_SHARING and times > 1:
        return Highlight(title, f"Most often: {times} times", figure, people)
    rounds = {go.round for go in goes}
    when = f"Round {min(rounds)}" if len(rounds) == 1 else f"In {len(rounds)} rounds"
    return Highlight(title, when, figure, tuple(counts))


def _qualifiers_first(go: PlayerRound) -> Faces:
    qualifiers = go.hand.variant.qualifiers
    return (*qualifiers, *sorted((Counter(go.hand.kept) - Counter(qualifiers)).elements()))
