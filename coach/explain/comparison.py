"""Sentences that compare the best keep with a rival keep."""

from fractions import Fraction

from coach.explain import words
from coach.solver.goals import SCORES_TO_BEAT
from coach.solver.ranking import Advice
from coach.solver.situations import Situation
from tables.language.current import gettext as _
from tables.rules.hand import NO_QUALI, PERFECT
from tables.rules.values import Faces


def against(advice: Advice, rival: Faces) -> str:
    """Compares the best keep with `rival` by Win or, where that does not part them, by Average."""
    best, other = advice.keeps[advice.best], advice.outlook(rival)
    dice = words.named(rival, advice.hand.roll)
    if best.chase and best.worth != other.worth:
        high, low = words.apart(best.worth, other.worth, words.percent)
        return _("The best keep’s Win is {high}, against {low} by keeping {dice}.").format(
            high=high, low=low, dice=dice
        )
    high, low = words.apart(best.average, other.average, words.points)
    return _("The best keep’s Average is {high}, against {low} by keeping {dice}.").format(
        high=high, low=low, dice=dice
    )


def rather_than(kept: Faces, roll: Faces, rival: Faces, situation: Situation) -> str:
    """Compares the best keep with `rival`, in a hand played for chips or to win a race."""
    play, dice = situation.play, words.named(rival, roll)
    best, *_others, worst = play.ranked(kept, roll)
    if not situation.cost(kept + rival, instead_of=kept + best):
        units = {
            "Win": _("{figure} Win"),
            "chips": _("{figure} chips"),
            "points": _("{figure} points"),
        }
        worth = units[situation.unit].format(
            figure=words.worth(situation.worth(kept + best), situation.unit)
        )
        if situation.cost(kept + worst, instead_of=kept + best):
            return _("That is worth {worth}, and keeping {dice} is just as good.").format(
                worth=worth, dice=dice
            )
        return _("It no longer matters what you keep: every choice is worth {worth}.").format(
            worth=worth
        )
    best_chances, rival_chances = (play.chances(kept + keep) for keep in (best, rival))

    def odds(score: int) -> tuple[Fraction, Fraction]:
        return _at_least(score, best_chances), _at_least(score, rival_chances)

    def gain(score: int) -> float:
        """The part of the best keep's advantage that comes from making at least this score."""
        below = score - 1 if score - 1 in SCORES_TO_BEAT else NO_QUALI
        with_best, with_rival = odds(score)
        return (situation.payoff(score) - situation.payoff(below)) * (with_best - with_rival)

    score = max(SCORES_TO_BEAT, key=gain)
    often, less_often = words.apart(*odds(score), words.percent, 0)
    if score == SCORES_TO_BEAT[0]:
        text = _("Your chance of qualifying is then {high}, against {low} by keeping {dice}.")
    elif score == PERFECT:
        text = _("Your chance of 24 is then {high}, against {low} by keeping {dice}.")
    else:
        text = _("Your chance of {score} or more is then {high}, against {low} by keeping {dice}.")
    return text.format(score=score, high=often, low=less_often, dice=dice)


def _at_least(score: int, chances: dict[int, Fraction]) -> Fraction:
    return sum((chance for ending, chance in chances.items() if ending >= score), Fraction())
