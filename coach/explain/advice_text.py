"""The coach's advice on one roll, as text: every keep with its figures and its cost."""

from functools import lru_cache

from coach.explain import words
from coach.explain.claims import LastDie
from coach.explain.comparison import against, rather_than
from coach.explain.reasons import objection, reason
from coach.solver.goals import Outlook, outlook_of
from coach.solver.ranking import advise
from coach.solver.situations import Situation
from tables.rules.moves import Contest, Race
from tables.rules.values import Faces, Value

Figures = tuple[tuple[str, str], ...]


class Option(Value, frozen=True):
    keep: Faces
    figures: Figures
    """(label, value) pairs. The figure being maximised comes first."""
    cost: str
    """Empty if no keep is better."""


class AdviceText(Value, frozen=True):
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
def advice_text(kept: Faces, roll: Faces, situation: Situation) -> AdviceText:
    """Raises Refused if these dice are not a valid position."""
    advice = advise(kept, roll, situation.variant, situation.to_beat or None)
    if not situation.plain:
        return _advice_for_stakes(kept, roll, situation)
    options = tuple(
        Option(keep, _figures(outlook), words.cost(cost) if (cost := advice.cost(keep)) else "")
        for keep, outlook in advice.keeps.items()
    )
    chase = advice.keeps[advice.best].chase
    return AdviceText(roll, options, reason(advice), words.shares(chase) if chase else None)


def why_not(keep: Faces, kept: Faces, roll: Faces, situation: Situation) -> str:
    """Explains why the best keep beats `keep`. (`reason` compares with the nearest rival.)"""
    if not situation.plain:
        return rather_than(kept, roll, keep, situation)
    advice = advise(kept, roll, situation.variant, situation.to_beat or None)
    return f"{objection(advice, keep) or ''} {against(advice, keep)}".lstrip()


def aim(situation: Situation) -> str:
    """Describes the goal, as in "Chasing 20" or "20 to beat, 2 players to roll"."""
    match situation.played_for:
        case None if situation.needs == 0:
            return "The race is already won"
        case None if situation.needs:
            return f"Needing {situation.needs} to win the race"
        case None:
            return f"Chasing {situation.to_beat}" if situation.to_beat else "For the average"
        case Race() as race:
            return _aim_in_a_race(race)
        case Contest() as contest:
            return _aim_at_a_table(situation.to_beat, contest)
    return f"A bet of {situation.stake} against the dealer"


def _aim_in_a_race(race: Race) -> str:
    nearest = min(race.rivals)
    if nearest <= 0:
        return f"Needing {max(race.needs - nearest + 1, 0)} to take the lead · equal turns"
    mine = f"Needing {race.needs}" if race.needs > 0 else "Target reached"
    return f"{mine}, while a rival needs {nearest}" + (
        "" if race.still_to_roll is None else " · equal turns"
    )


def _aim_at_a_table(to_beat: int, contest: Contest) -> str:
    lead = f"{to_beat} to beat" if to_beat else "No score yet"
    if contest.tied:
        lead += f" ({contest.leaders} tied)" if (contest.leaders or 0) > 2 else " (tied)"
    after = {0: "last", 1: "1 player"}.get(
        contest.still_to_roll, f"{contest.still_to_roll} players"
    )
    rules = words.house_rules(contest.tie, contest.double_24)
    return " · ".join(
        [f"{lead}, {after} to roll", *(["a roll-off"] if contest.rolling_off else rules)]
    )


def _figures(outlook: Outlook) -> Figures:
    average = ("Average", words.points(outlook.average))
    qualify = ("Qualify", words.percent(outlook.qualify))
    if (chase := outlook.chase) is None:
        return average, qualify
    chances = (("Win", chase.win), ("Beat", chase.beat), ("Tie", chase.tie))
    return (*((name, words.percent(chance)) for name, chance in chances), qualify, average)


def _advice_for_stakes(kept: Faces, roll: Faces, situation: Situation) -> AdviceText:
    """Builds the advice for a hand played for chips, or to win a race."""
    play, unit = situation.play, situation.unit
    ranked = play.ranked(kept, roll)
    outlooks = [outlook_of(play, kept + keep, situation.to_beat or None) for keep in ranked]
    options = []
    for keep, outlook in zip(ranked, outlooks, strict=True):
        worth = (unit.title(), words.worth(situation.worth(kept + keep), unit))
        others = (figure for figure in _figures(outlook) if figure[0] != "Win")
        cost = situation.cost(kept + keep, instead_of=kept + ranked[0])
        options.append(Option(keep, (worth, *others), words.amount(cost, unit) if cost else ""))
    shares = words.shares(chase) if (chase := outlooks[0].chase) else None
    why = LastDie() if len(ranked) == 1 else rather_than(kept, roll, ranked[1], situation)
    return AdviceText(roll, tuple(options), str(why), shares)
