"""Accuracy: how well someone keeps, as one number from 0 to 100."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import exp
from statistics import fmean

from django.utils.translation import gettext_noop

from coach.bots import STRATEGIES
from coach.review.history import Played
from coach.review.judging import Judged
from tables.language.current import gettext as _
from tables.rules.bots import Strategy
from tables.rules.hand import Hand
from tables.rules.moves import Terms
from tables.rules.values import Faces, Value

# It is taken over so many of the latest decisions.
DECISIONS = 500
# With fewer, the number says too little about how someone usually plays.
ENOUGH = 20
# A keep that gives away this share of what was at stake scores 37, and twice as much scores 14.
_SCALE = 0.025
# By the fewest decisions that earn it.
_SURENESS = {
    # Translators: This and the next three say how sure the figure for a player's accuracy is.
    300: gettext_noop("Settled"),
    100: gettext_noop("Fairly sure"),
    ENOUGH: gettext_noop("A rough figure"),
    0: gettext_noop("A first guess"),
}


class Decision(Value, frozen=True):
    """A keep that the player chose without a hint, from a roll that allowed a mistake."""

    hand: Played
    choice: Judged

    def score(self, keep: Faces) -> float:
        situation, kept = self.hand.review.situation, self.choice.pick.kept
        cost = situation.cost(kept + keep, instead_of=kept + self.choice.best)
        return 100 * exp(-cost / situation.swing / _SCALE)


class Accuracy(Value, frozen=True):
    number: int
    decisions: int
    # Each bot's number on the same dice, weakest first.
    bots: tuple[tuple[str, int], ...] = ()

    @property
    def sureness(self) -> str:
        return next(_(words) for fewest, words in _SURENESS.items() if self.decisions >= fewest)


def decisions(hands: Iterable[Played]) -> Iterator[Decision]:
    """Latest first, if the hands are."""
    for hand in hands:
        situation = hand.review.situation
        for choice in reversed(hand.review.unaided):
            kept, roll = choice.pick.kept, choice.pick.roll
            worst = situation.play.ranked(kept, roll)[-1]
            if choice.cost or situation.cost(kept + worst, instead_of=kept + choice.best):
                yield Decision(hand, choice)


def of(made: Sequence[Decision]) -> Accuracy:
    """There must be at least one."""
    number = _rounded(fmean(each.score(each.choice.pick.keep) for each in made))
    return Accuracy(number, len(made))


def beside_the_bots(hands: Iterable[Played]) -> Accuracy | None:
    """A player's number, from their hands, latest first."""
    made = list(islice(decisions(hand for hand in hands if hand.own), DECISIONS))
    if not made:
        return None
    bots = (
        (name, _rounded(fmean(each.score(_keep_of(bot, each)) for each in made)))
        for name, bot in STRATEGIES.items()
    )
    return of(made).but(bots=tuple(bots))


def _keep_of(bot: Strategy, decision: Decision) -> Faces:
    pick, ended = decision.choice.pick, decision.hand.ended
    terms = Terms(1, ended.who, ended.to_beat, played_for=ended.played_for, needs=ended.needs)
    return bot(Hand(ended.hand.variant, (pick.kept,), pick.roll), terms)


def _rounded(mean: float) -> int:
    """Only play without a mistake is 100."""
    return 100 if mean == 100 else min(round(mean), 99)
