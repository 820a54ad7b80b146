"""What a puzzle's screen shows: the question, and once it is answered, the verdict."""

from coach.explain import words
from coach.explain.advice_text import advice_text, aim, why_not
from coach.models import Answer
from coach.puzzles.pool import THEMES, faces
from coach.puzzles.problems import Problem
from coach.questions import Origin, Question
from coach.solver.situations import Unit
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.rules.hand import missing, reach
from tables.rules.values import Faces, SeatId, Value
from tables.screens import hands
from tables.screens.words import one_die


class Side(Value, frozen=True):
    """One of the two keeps that a verdict sets side by side."""

    title: str
    keep: Faces
    figure: str
    meter: str
    is_best: bool


class Die(Value, frozen=True):
    face: int
    mine: bool
    best: bool


def question(problem: Problem, colour: str) -> dict[str, object]:
    """The context of an unanswered puzzle. It omits the answer, and the theme, which is a hint."""
    hand = problem.hand
    return _position(problem, colour) | {
        "dice": hands.dice(hand, colour, mine=True),
        # The ids are dummies: here the button submits its form instead of sending a command.
        "button": hands.action(hand, round_id=0, seat=SeatId(0)),
        "qualifiers": hand.variant.qualifiers,
        "standing": _standing(problem),
    }


def verdict(problem: Problem, answer: Answer, colour: str, origin: Origin) -> dict[str, object]:
    kept, roll, situation = problem.kept, problem.roll, problem.situation
    keep, is_right = faces(answer.keep), answer.mark == "best"
    best = keep if is_right else problem.best
    if is_right:
        others = situation.play.ranked(kept, roll)
        rival = next(other for other in others if problem.cost(other))
        sides = [_side(problem, _("Your keep"), keep), _side(problem, _("Next best"), rival)]
    else:
        sides = [_side(problem, _("Your keep"), keep), _side(problem, _("Best keep"), best)]
    return _position(problem, colour) | {
        "answer": answer,
        "headline": {"best": _("Best keep"), "close": _("So close"), "miss": _("A miss")}[
            answer.mark
        ],
        "theme": THEMES[problem.puzzle.theme] if problem.puzzle else None,
        "cost": "" if is_right else _cost(problem, keep),
        "unit": _unit(situation.unit),
        "sides": sides,
        "keep": keep,
        "shown": [
            Die(*die) for die in zip(roll, _among(keep, roll), _among(best, roll), strict=True)
        ],
        "advice": words.headline(best, roll),
        "reason": _reason(problem, keep, best),
        "explorer": Question(kept, roll, situation, keep).address(origin),
    }


def _position(problem: Problem, colour: str) -> dict[str, object]:
    situation = problem.situation
    return {
        "problem": problem,
        "colour": colour,
        "tray": hands.tray(problem.hand, colour),
        "to_beat": situation.to_beat,
        "aim": "" if situation.plain else aim(situation),
    }


def _standing(problem: Problem) -> str:
    """What the hand still needs, or its score so far, so that the player need not work it out."""
    variant = problem.situation.variant
    if needed := missing(problem.kept, variant):
        text = _("You still need {dice}.") if problem.kept else _("You need {dice}.")
        return text.format(dice=formats.listed(map(one_die, needed)))
    so_far = reach(problem.kept, variant) - 6 * len(problem.roll)
    return (
        _("You have qualified, with {points} so far.").format(points=so_far)
        if so_far
        else _("You have qualified.")
    )


def _among(keep: Faces, roll: Faces) -> list[bool]:
    return [roll[:place].count(face) < keep.count(face) for place, face in enumerate(roll)]


def _side(problem: Problem, title: str, keep: Faces) -> Side:
    situation, worth = problem.situation, problem.worth(keep)
    figure = words.worth(worth, situation.unit)
    share = (worth - situation.payoff(0)) / situation.swing
    return Side(title, keep, figure, f"{max(share, 0):.1%}", is_best=not problem.cost(keep))


def _cost(problem: Problem, keep: Faces) -> str:
    size = words.bare_amount(problem.cost(keep), problem.situation.unit)
    return formats.left_to_right(f"−{size}")


def _reason(problem: Problem, keep: Faces, best: Faces) -> str:
    kept, roll, situation = problem.kept, problem.roll, problem.situation
    if best != problem.best and situation.unit == "Win" and words.chance(problem.worth(best)) == 1:
        return _("The win is certain, whatever is rolled next.")
    if best != problem.best:
        return _("Keeping {dice} is just as good.").format(dice=words.named(problem.best, roll))
    if keep == best:
        return advice_text(kept, roll, situation).reason
    return why_not(keep, kept, roll, situation)


def _unit(unit: Unit) -> str:
    return {
        "Win": pgettext("after a figure", "to win"),
        "points": pgettext("after a figure", "on average"),
        "chips": pgettext("after a figure", "chips"),
    }[unit]
