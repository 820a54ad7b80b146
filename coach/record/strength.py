"""Compares what a player's latest decisions cost with what each bot would have lost on them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import fmean
from threading import Condition

from cachetools import LRUCache, cached

from coach.bots import STRATEGIES
from coach.review import history
from coach.review.history import Played
from coach.review.instalments import Pace
from tables.models import Event
from tables.rules.hand import Hand
from tables.rules.moves import Terms
from tables.rules.values import PlayerId, Value

DECISIONS = 500
ENOUGH = 20
# How many hands to load: 200 usually hold enough decisions, unless many are guests' or hinted.
_HANDS = 200, 2000


class Strength(Value, frozen=True):
    """Each loss is a mean share of the swing, so that chips, points and Win are comparable."""

    decisions: int
    best: int
    loss: float
    bots: dict[str, float]

    @property
    def headline(self) -> str:
        if self.decisions < ENOUGH:
            return "Too early to tell"
        if not self.loss:
            return "As good as the perfect bot"
        for bot in ("sharp", "casual"):
            if self.loss <= self.bots[bot]:
                return f"{'Ahead of' if self.loss < self.bots[bot] else 'Level with'} the {bot} bot"
        return "Chasing the casual bot"

    @property
    def rows(self) -> list[tuple[str, str, str]]:
        """Returns (bot, loss, bar length) rows, lowest loss first. The player's `bot` is ""."""
        losses = sorted([*self.bots.items(), ("", self.loss)], key=lambda row: row[1])
        most = losses[-1][1] or 1
        return [(bot, f"{loss:.2%}", f"{loss / most:.1%}") for bot, loss in losses]


def of(player: PlayerId, pace: Pace = iter) -> Strength | None:
    """Cached until the player's hands change, because judging takes 0.1 s or more."""
    hands = Event.objects.filter(player=player).order_by("-id")
    latest = hands.values_list("created_at", flat=True).first()
    ids = tuple(hands.values_list("id", flat=True)[: _HANDS[-1]])
    return _judged(player, pace, version=hash((latest, ids))) if latest else None


@cached(LRUCache(4096), key=lambda player, pace, version: (player, version), condition=Condition())
def _judged(player: PlayerId, pace: Pace, version: int) -> Strength | None:
    for count in _HANDS:
        hands = history.latest(player, count, pace)
        losses = list(islice(_decisions(pace(hands)), DECISIONS))
        if len(losses) == DECISIONS or len(hands) < count:
            break
    if not losses:
        return None
    mine, *bots = zip(*losses, strict=True)
    # Strongest bot first, so that bots with equal losses are listed in that order.
    by_bot = dict(reversed(list(zip(STRATEGIES, map(fmean, bots), strict=True))))
    return Strength(len(mine), mine.count(0), fmean(mine), {str(k): v for k, v in by_bot.items()})


def _decisions(hands: Iterable[Played]) -> Iterator[list[float]]:
    """Yields the player's loss and each bot's for every keep that mattered, latest first."""
    for hand in (hand for hand in hands if hand.own):
        ended, situation = hand.ended, hand.review.situation
        terms = Terms(1, ended.who, ended.to_beat, played_for=ended.played_for, needs=ended.needs)
        for choice in reversed(hand.review.unaided):
            kept, roll = choice.pick.kept, choice.pick.roll
            best, worst = kept + choice.best, kept + situation.play.ranked(kept, roll)[-1]
            if situation.cost(worst, instead_of=best):
                position = Hand(situation.variant, (kept,), roll)
                bot_keeps = (bot(position, terms) for bot in STRATEGIES.values())
                keeps = [choice.pick.keep, *bot_keeps]
                yield [situation.cost(kept + keep, best) / situation.swing for keep in keeps]
