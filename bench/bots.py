"""`python -m bench.bots`: what each strength of bot loses to perfect play. Nothing is sampled."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from coach.bots import STRATEGIES
from coach.solver.core import SCORES, Floats
from coach.solver.trays import rolls, tray_number, trays
from coach.solver.whole_table import LEADS, SIZES, Lead, round_of
from tables.rules.hand import Hand, Variant
from tables.rules.moves import Contest, Terms
from tables.rules.seating.state import Strength, Who
from tables.rules.values import SeatId

VARIANT = Variant.ONE_FOUR
WEAKER: tuple[Strength, ...] = ("casual", "sharp")
BOT = Who(SeatId(1), "Bot", "ivory")


def endings(strength: Strength, to_beat: int, contest: Contest) -> Floats:
    """The chance of each score, from asking the bot itself about every roll that it can meet."""
    game, terms = trays(VARIANT), Terms(1, BOT, to_beat, played_for=contest)
    visits = defaultdict(float, {0: 1.0})
    for layer in reversed(game.layers):
        chances = list(zip(rolls(layer.loose), layer.ways / layer.ways.sum(), strict=True))
        for tray in filter(visits.__contains__, layer.trays):
            kept = game.examples[tray]
            for roll, chance in chances:
                keep = STRATEGIES[strength](Hand(VARIANT, (kept,), roll), terms)
                visits[tray_number(kept + keep, VARIANT)] += visits[tray] * chance
    full = [visits[tray] for tray in game.scores]
    return np.bincount(list(game.scores.values()), full, len(SCORES)).astype(float)


@cache
def _weaker_endings(strength: Strength, to_beat: int, still_to_roll: int) -> Floats:
    return endings(strength, to_beat, Contest(1, 2, 2, still_to_roll, tied=False))


def loss(strength: Strength, seats: int) -> float:
    """The antes a round lost by one weaker bot among perfect ones, taking each seat in turn."""

    def plays(lead: Lead, last: bool) -> Floats:
        # Beyond the score to beat, all that a weaker bot may look at is whether it rolls last.
        return _weaker_endings(strength, lead.to_beat, int(strength == "casual" and not last))

    total = 0.0
    for number, (seat, faces) in enumerate(round_of(seats, VARIANT), start=1):
        own = np.array([plays(lead, last=number == seats) for lead in LEADS])
        total += faces @ ((seat.endings - own) * seat.payoffs).sum(axis=1)
    return total / seats


def table() -> Iterator[str]:
    yield "| Seats | " + " | ".join(strength.title() for strength in WEAKER) + " |"
    yield "|---" * (1 + len(WEAKER)) + "|"
    for seats in SIZES:
        yield f"| {seats} | " + " | ".join(f"{loss(each, seats):.4f}" for each in WEAKER) + " |"


if __name__ == "__main__":
    sys.stdout.write("\n".join(table()) + "\n")
