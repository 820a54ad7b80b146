"""A game's highlights. Players who tie for a highlight share it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from statistics import mean

from django.template.defaultfilters import capfirst

from tables.friends.recap.record import PlayerRound, Record
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import ngettext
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
        Highlight(it.title, capfirst(it.unit), it.figure, people)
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
            _most_often(_("Most no qualis"), no_qualis, _("Nobody missed a qualifier")),
        )
    cooked = (part for part in parts if part.hand.cooked)
    return (
        _best_hand(parts),
        _largest_pot(parts),
        _most_often(_("Most often cooked"), cooked, _("Nobody was cooked")),
    )


def _best_hand(parts: list[PlayerRound]) -> Highlight:
    best = _highest(parts, lambda part: part.score or 0)
    if not best:
        return Highlight(_("Best hand"), _("Nobody scored"))
    shown = _award(_("Best hand"), str(best[0].score), best)
    dice = {_qualifiers_first(part) for part in best if part.hand.kept}
    return shown.but(dice=dice.pop()) if len(dice) == 1 else shown


def _largest_pot(parts: list[PlayerRound]) -> Highlight:
    best = _highest(parts, lambda part: part.pot if part.took_the_pot or part.shared else 0)
    if not best:
        return Highlight(_("Largest pot"), _("Nobody won a pot"))
    return _award(_("Largest pot"), formats.number(best[0].pot), best)


def _best_average(parts: list[PlayerRound]) -> Highlight:
    scores = defaultdict(list)
    for part in parts:
        if part.score is not None:
            scores[part.who].append(part.score)
    best, people = _leaders({who: mean(theirs) for who, theirs in scores.items()})
    if not best:
        return Highlight(_("Best average"), _("Nobody scored"))
    return Highlight(_("Best average"), _("Points a hand"), formats.decimal(f"{best:.1f}"), people)


def _most_often(title: str, parts: Iterable[PlayerRound], otherwise: str) -> Highlight:
    times, people = _leaders(Counter(part.who for part in parts))
    if not times:
        return Highlight(title, otherwise)
    note = ngettext("{count} hand", "{count} hands", times)
    if people[1:]:
        note = ngettext("{count} hand each", "{count} hands each", times)
    return Highlight(title, note.format(count=times), f"{times}×", people)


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
        return Highlight(
            title,
            ngettext("Most often: {count} time", "Most often: {count} times", times).format(
                count=times
            ),
            figure,
            people,
        )
    rounds = {part.round for part in parts}
    when = _("Round {number}").format(number=min(rounds))
    if len(rounds) > 1:
        when = ngettext("In {count} round", "In {count} rounds", len(rounds)).format(
            count=len(rounds)
        )
    return Highlight(title, when, figure, tuple(counts))


def _qualifiers_first(part: PlayerRound) -> Faces:
    qualifiers = part.hand.variant.qualifiers
    return (*qualifiers, *sorted((Counter(part.hand.kept) - Counter(qualifiers)).elements()))
