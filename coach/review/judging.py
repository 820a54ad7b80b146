"""Splits a finished hand's result into its expected value, luck, and the cost of mistakes."""

from coach.picks import Pick, picks
from coach.solver.situations import Situation
from tables.rules.moves import HandEnded
from tables.rules.values import Faces, Value


class Judged(Value, frozen=True):
    pick: Pick
    best: Faces
    luck: float
    """How the roll changed the hand's expected value. An automatic keep's cost counts as luck."""
    cost: float


class Review(Value, frozen=True):
    """`expected` + `luck` - `cost` = `result`, all in the situation's unit."""

    situation: Situation
    rolls: tuple[Judged, ...]
    expected: float
    luck: float
    cost: float
    result: float

    @property
    def choices(self) -> list[Judged]:
        return [roll for roll in self.rolls if roll.pick.chosen]

    @property
    def unaided(self) -> list[Judged]:
        """The choices made without a hint."""
        return [choice for choice in self.choices if not choice.pick.hinted]


def review(ended: HandEnded) -> Review:
    hand = ended.hand
    situation = Situation(hand.variant, ended.to_beat, ended.played_for, ended.needs)
    rolls = tuple(_judge(pick, situation) for pick in picks(hand))
    return Review(
        situation,
        rolls,
        expected=situation.worth(()),
        luck=sum(roll.luck for roll in rolls),
        cost=sum(roll.cost for roll in rolls),
        result=situation.payoff(hand.score),
    )


def _judge(pick: Pick, situation: Situation) -> Judged:
    kept = pick.kept
    best = situation.play.best(kept, pick.roll)
    luck = situation.worth(kept + best) - situation.worth(kept)
    # A roll that cooked the hand has no keep, and none could have mattered.
    lost = situation.cost(kept + (pick.keep or best), instead_of=kept + best)
    return Judged(pick, best, luck, lost) if pick.chosen else Judged(pick, best, luck - lost, 0.0)
