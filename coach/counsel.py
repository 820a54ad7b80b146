"""The coach's view of one roll in any situation, in words: every keep, its figures, its cost."""

from fractions import Fraction
from functools import lru_cache

from coach import words
from coach.advice import advise
from coach.claims import LastDie
from coach.goals import Outlook, outlook_of
from coach.reasons import reason
from coach.rivals import rather_than
from coach.situations import Situation
from tables.rules.moves import Contest
from tables.rules.values import Faces, Value

Figures = tuple[tuple[str, str], ...]


class Option(Value, frozen=True):
    keep: Faces
    figures: Figures
    """By name, with the one that is played for first."""
    cost: str
    """Empty if no keep is better."""


class Counsel(Value, frozen=True):
    roll: Faces
    options: tuple[Option, ...]
    """Every distinct keep, best first."""
    reason: str
    shares: tuple[str, str] | None

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def headline(self) -> str:
        return words.headline(self.best.keep, self.roll)

    def option(self, keep: Faces) -> Option:
        return next(option for option in self.options if option.keep == tuple(sorted(keep)))


@lru_cache(maxsize=256)
def counsel(kept: Faces, roll: Faces, situation: Situation) -> Counsel:
    """Refused if these dice are not a position."""
    advice = advise(kept, roll, situation.variant, situation.to_beat or None)
    if situation.played_for:
        return _for_chips(kept, roll, situation)
    options = tuple(
        Option(keep, _figures(outlook), words.cost(cost) if (cost := advice.cost(keep)) else "")
        for keep, outlook in advice.keeps.items()
    )
    chase = advice.keeps[advice.best].chase
    return Counsel(roll, options, reason(advice), words.shares(chase) if chase else None)


def aim(situation: Situation) -> str:
    """As in "Chasing 20" or "20 to beat, 2 players to roll"."""
    match situation.played_for:
        case None:
            return f"Chasing {situation.to_beat}" if situation.to_beat else "For the average"
        case Contest(still_to_roll=still_to_roll, tied=tied):
            lead = f"{situation.to_beat} to beat" if situation.to_beat else "No score yet"
            after = {0: "last", 1: "1 player"}.get(still_to_roll, f"{still_to_roll} players")
            return f"{lead}{' (tied)' * tied}, {after} to roll"
    return f"A bet of {situation.stake} against the dealer"


def _figures(outlook: Outlook) -> Figures:
    average = ("Average", words.points(outlook.average))
    qualify = ("Qualify", words.percent(outlook.qualify))
    if (chase := outlook.chase) is None:
        return average, qualify
    chances = (("Win", chase.win), ("Beat", chase.beat), ("Tie", chase.tie))
    return (*((name, words.percent(chance)) for name, chance in chances), qualify, average)


def _for_chips(kept: Faces, roll: Faces, situation: Situation) -> Counsel:
    play = situation.play
    ranked = play.ranked(kept, roll)
    outlooks = [outlook_of(play, kept + keep, situation.to_beat or None) for keep in ranked]
    options = []
    for keep, outlook in zip(ranked, outlooks, strict=True):
        chips = ("Chips", words.signed(Fraction(situation.worth(kept + keep))))
        others = (figure for figure in _figures(outlook) if figure[0] != "Win")
        cost = situation.cost(kept + keep, instead_of=kept + ranked[0])
        options.append(Option(keep, (chips, *others), words.amount(cost, "chips") if cost else ""))
    shares = words.shares(chase) if (chase := outlooks[0].chase) else None
    why = LastDie() if len(ranked) == 1 else rather_than(kept, roll, ranked[1], situation)
    return Counsel(roll, tuple(options), str(why), shares)
