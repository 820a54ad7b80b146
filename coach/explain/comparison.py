"""The best keep against another: its figure or else the score that it makes more often."""

from fractions import Fraction

from coach.explain import words
from coach.solver.goals import SCORES_TO_BEAT
from coach.solver.ranking import Advice
from coach.solver.situations import Situation
from tables.rules.hand import NO_QUALI, PERFECT
from tables.rules.values import Faces


def against(advice: Advice, rival: Faces) -> str:
    """For a keep that is played for Win or for the average."""
    best, other = advice.keeps[advice.best], advice.outlook(rival)
    name, say = ("Win", words.percent) if best.chase else ("Average", words.points)
    high, low = words.apart(best.worth, other.worth, say)
    return f"{name} is then {high}, against {low} by {_keeping(rival, advice.hand.roll)}."


def rather_than(kept: Faces, roll: Faces, rival: Faces, situation: Situation) -> str:
    """For a keep that is played for chips, or for the points that count in a race."""
    play, other = situation.play, _keeping(rival, roll)
    best, *_, worst = play.ranked(kept, roll)
    if not situation.cost(kept + rival, instead_of=kept + best):
        worth = f"{words.worth(situation.worth(kept + best), situation.unit)} {situation.unit}"
        if situation.cost(kept + worst, instead_of=kept + best):
            return f"That is worth {worth}, and {other} is just as good."
        return f"It no longer matters what you keep: every choice is worth {worth}."
    ours, theirs = (play.chances(kept + keep) for keep in (best, rival))

    def odds(score: int) -> tuple[Fraction, Fraction]:
        return _at_least(score, ours), _at_least(score, theirs)

    def gain(score: int) -> float:
        """Over all scores, these add up to the difference between the two keeps."""
        below = score - 1 if score - 1 in SCORES_TO_BEAT else NO_QUALI
        with_best, with_rival = odds(score)
        return (situation.payoff(score) - situation.payoff(below)) * (with_best - with_rival)

    score = max(SCORES_TO_BEAT, key=gain)
    often, less_often = words.apart(*odds(score), words.percent, 0)
    feat = {SCORES_TO_BEAT[0]: "qualifying", PERFECT: PERFECT}.get(score, f"{score} or more")
    return f"Your chance of {feat} is then {often}, against {less_often} by {other}."


def _keeping(keep: Faces, roll: Faces) -> str:
    return f"keeping {words.named(keep, roll)}"


def _at_least(score: int, chances: dict[int, Fraction]) -> Fraction:
    return sum((chance for ending, chance in chances.items() if ending >= score), Fraction())
