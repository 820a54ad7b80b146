"""Splits a finished hand's result into its expected value, luck, and the cost of mistakes."""

from coach.picks import Pick, picks
from coach.solver.situations import Situation
from tables.rules.moves import HandEnded
from tables.rules.values import Faces, Value


class Judged(Value, frozen=True):
    pick: Pick
    best: Faces
    luck: float
    """How the roll changed the hand's expected value, with any loss that was not a mistake."""
    cost: float


class Review(Value, frozen=True):
    """`expected` + `luck` - `cost` = `result`, all in the situation's unit."""

    situation: Situation
    rolls: tuple[Judged, ...]
    expected: float
    luck: float
    cost: float
    result: float
    is_judged: bool = True

    @property
    def choices(self) -> list[Judged]:
        return [roll for roll in self.rolls if roll.pick.chosen and self.is_judged]

    @property
    def unaided(self) -> list[Judged]:
        """The choices made without a hint."""
        return [choice for choice in self.choices if not choice.pick.hinted]


def review(ended: HandEnded) -> Review:
    hand = ended.hand
    situation = Situation.of(hand.variant, ended)
    rolls = tuple(_judge(pick, situation) for pick in picks(hand))
    return Review(
        situation,
        rolls,
        expected=situation.worth(()),
        luck=sum(roll.luck for roll in rolls),
        cost=sum(roll.cost for roll in rolls),
        result=situation.payoff(hand.score),
    )


def unjudged(ended: HandEnded) -> Review:
    """For a hand of a race in which the rivals' totals are not known."""
    rolls = tuple(Judged(pick, (), 0, 0) for pick in picks(ended.hand))
    return Review(Situation.of(ended.hand.variant, ended), rolls, 0, 0, 0, 0, is_judged=False)


def _judge(pick: Pick, situation: Situation) -> Judged:
    kept = pick.kept
    best = situation.play.best(kept, pick.roll)
    # A roll that cooked the hand has no keep, and none could have mattered.
    after = kept + (pick.keep or best)
    cost = situation.cost(after, instead_of=kept + best) if pick.chosen else 0.0
    return Judged(pick, best, situation.worth(after) + cost - situation.worth(kept), cost)
