"""Judges a finished game: who played best, and who was luckiest. It never names the worst."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean
from threading import Condition

from cachetools import LRUCache, cached
from django.utils.translation import npgettext

from coach.review import accuracy, history
from coach.review.history import Played
from coach.solver.situations import Unit
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.models import Table
from tables.rules.values import SeatId, Value
from tables.standouts import Standout

# A player is in the running once they have made so many decisions in the game.
FEWEST_DECISIONS = 10


class _Verdict(Value, frozen=True):
    accuracies: dict[SeatId, int]
    luck: dict[SeatId, float]
    unit: Unit


def judge(table: Table, versions: range) -> tuple[Standout, ...]:
    verdict, found = _verdict(table, versions), []
    if len(verdict.accuracies) > 1:
        number, seats = _highest(verdict.accuracies)
        found.append(
            Standout(_("Played best"), str(number), pgettext("after a figure", "accuracy"), seats)
        )
    if len(verdict.luck) > 1:
        luck, seats = _highest(verdict.luck)
        luck -= fmean(verdict.luck.values())
        if figure := round(luck * (100 if verdict.unit == "Win" else 1)):
            found.append(Standout(_("Luckiest"), *_luck(figure, verdict.unit), seats))
    return tuple(found)


def _key(table: Table, versions: range) -> tuple[object, ...]:
    """A restored table gets a new secret, and may play other hands under the same versions."""
    return bytes(table.secret), versions


@cached(LRUCache(256), key=_key, condition=Condition())
def _verdict(table: Table, versions: range) -> _Verdict:
    """Every page at the table asks at once, and all wait for the first one's answer."""
    by_seat: defaultdict[SeatId, list[Played]] = defaultdict(list)
    for hand in history.at_table(table, versions):
        if hand.review.is_judged:
            by_seat[hand.ended.who.seat].append(hand)
    verdict = _Verdict({}, {}, "points")
    for seat, hands in by_seat.items():
        if len(made := list(accuracy.decisions(hands))) < FEWEST_DECISIONS:
            continue
        verdict = verdict.but(unit=hands[0].review.situation.unit)
        verdict.luck[seat] = round(sum(hand.review.luck for hand in hands), 9)
        # A perfect bot would always win.
        if not hands[0].ended.who.bot:
            verdict.accuracies[seat] = accuracy.of(made).number
    return verdict


def _highest(figures: Mapping[SeatId, float]) -> tuple[float, tuple[SeatId, ...]]:
    best = max(figures.values())
    return best, tuple(sorted(seat for seat, figure in figures.items() if figure == best))


def _luck(figure: int, unit: Unit) -> tuple[str, str]:
    if unit == "Win":
        return formats.percent(f"+{figure}"), pgettext("after a figure", "to win")
    if unit == "chips":
        return formats.signed(figure), npgettext("under a number", "chip", "chips", figure)
    return formats.signed(figure), npgettext("under a number", "point", "points", figure)
