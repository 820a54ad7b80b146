"""The coach's advice on one roll, as text: every keep with its figures and its cost."""

from fractions import Fraction

from django.utils.translation import gettext_noop

from coach.explain import words
from coach.explain.claims import LastDie
from coach.explain.comparison import against, rather_than
from coach.explain.reasons import objection, reason
from coach.solver.goals import Outlook, outlook_of
from coach.solver.ranking import Cost, advise
from coach.solver.situations import Situation, Unit
from tables.language.current import gettext as _
from tables.language.current import ngettext, per_language
from tables.rules.moves import Contest, Race
from tables.rules.values import Faces, Value

Figures = tuple[tuple[str, str], ...]


# Translators: The names of the coach's figures, as column headings. How to play defines them.
_WIN, _BEAT, _TIE = gettext_noop("Win"), gettext_noop("Beat"), gettext_noop("Tie")
_AVERAGE, _QUALIFY = gettext_noop("Average"), gettext_noop("Qualify")
_FIGURE_OF = {"Win": _WIN, "chips": gettext_noop("Chips"), "points": gettext_noop("Points")}


class Option(Value, frozen=True):
    keep: Faces
    figures: Figures
    """(label, value) pairs, with the labels in English. The figure being maximised comes first."""
    cost: str
    """Empty if no keep is better."""
    bare_cost: str
    """The same, without its unit."""
    unit: Unit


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


@per_language(256)
def advice_text(kept: Faces, roll: Faces, situation: Situation) -> AdviceText:
    """Raises Refused if these dice are not a valid position."""
    advice = advise(kept, roll, situation.variant, situation.to_beat or None)
    if not situation.plain:
        return _advice_for_stakes(kept, roll, situation)
    options = tuple(
        _option(keep, _figures(outlook), *_in_one_unit(advice.cost(keep)))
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
            return _("The race is already won")
        case None if situation.needs:
            return _("Needing {needs} to win the race").format(needs=situation.needs)
        case None:
            return (
                _("Chasing {to_beat}").format(to_beat=situation.to_beat)
                if situation.to_beat
                else _("For the average")
            )
        case Race() as race:
            return _aim_in_a_race(race)
        case Contest() as contest:
            return _aim_at_a_table(situation.to_beat, contest)
    return _("A bet of {stake} against the dealer").format(stake=situation.stake)


def _aim_in_a_race(race: Race) -> str:
    needs, nearest = race.needs, min(race.rivals)
    if nearest <= 0:
        text, needs = _("Needing {needs} to take the lead"), max(needs - nearest + 1, 0)
    elif needs <= 0:
        text = _("Target reached, while a rival needs {rival}")
    else:
        text = _("Needing {needs}, while a rival needs {rival}")
    rules = [] if race.still_to_roll is None else [_("equal turns")]
    return " · ".join([text.format(needs=needs, rival=nearest), *rules])


def _aim_at_a_table(to_beat: int, contest: Contest) -> str:
    lead = _("{score} to beat") if to_beat else _("No score yet")
    if contest.tied:
        lead = (
            _("{score} to beat ({leaders} tied)")
            if (contest.leaders or 0) > 2
            else _("{score} to beat (tied)")
        )
    later = contest.still_to_roll
    after = (
        ngettext("{count} player to roll", "{count} players to roll", later)
        if later
        else _("last to roll")
    )
    # Translators: As in "18 to beat, 3 still to roll".
    place = _("{lead}, {after}").format(
        lead=lead.format(score=to_beat, leaders=contest.leaders), after=after.format(count=later)
    )
    rules = words.house_rules(contest.tie, contest.double_24)
    return " · ".join([place, *([_("a roll-off")] if contest.rolling_off else rules)])


def _figures(outlook: Outlook) -> Figures:
    average = (_AVERAGE, words.points(outlook.average))
    qualify = (_QUALIFY, words.percent(outlook.qualify))
    if (chase := outlook.chase) is None:
        return average, qualify
    chances = ((_WIN, chase.win), (_BEAT, chase.beat), (_TIE, chase.tie))
    return (*((name, words.percent(chance)) for name, chance in chances), qualify, average)


def _advice_for_stakes(kept: Faces, roll: Faces, situation: Situation) -> AdviceText:
    """Builds the advice for a hand played for chips, or to win a race."""
    play, unit = situation.play, situation.unit
    ranked = play.ranked(kept, roll)
    outlooks = [outlook_of(play, kept + keep, situation.to_beat or None) for keep in ranked]
    options = []
    for keep, outlook in zip(ranked, outlooks, strict=True):
        worth = (_FIGURE_OF[unit], words.worth(situation.worth(kept + keep), unit))
        others = (figure for figure in _figures(outlook) if figure[0] != _WIN)
        cost = situation.cost(kept + keep, instead_of=kept + ranked[0])
        options.append(_option(keep, (worth, *others), cost, unit))
    shares = words.shares(chase) if (chase := outlooks[0].chase) else None
    why = LastDie() if len(ranked) == 1 else rather_than(kept, roll, ranked[1], situation)
    return AdviceText(roll, tuple(options), str(why), shares)


def _in_one_unit(cost: Cost) -> tuple[Fraction, Unit]:
    return (cost.win, "Win") if cost.win else (cost.points, "points")


def _option(keep: Faces, figures: Figures, cost: Fraction | float, unit: Unit) -> Option:
    if not cost:
        return Option(keep, figures, "", "", unit)
    return Option(keep, figures, words.amount(cost, unit), words.bare_amount(cost, unit), unit)
