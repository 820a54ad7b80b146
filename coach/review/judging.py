"""One finished hand, split into what it promised, what the dice did and what the player did."""

from coach.picks import Pick, picks
from coach.solver.situations import Situation
from tables.rules.moves import HandEnded
from tables.rules.values import Faces, Value


class Judged(Value, frozen=True):
    pick: Pick
    best: Faces
    luck: float
    """What the roll did to the hand's worth. A keep that the table made is luck as well."""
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
        """The choices that say something of the player's skill."""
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
