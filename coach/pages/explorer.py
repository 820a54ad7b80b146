"""The explorer, which ranks every keep of any position. The query string holds all its input."""

from collections.abc import Mapping
from typing import Any

import regex
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from coach.explain import words
from coach.explain.advice_text import AdviceText, advice_text
from coach.fair_play import closed_in_a_live_round
from coach.pages import positions
from coach.questions import (
    ANTE,
    FIELDS,
    GAMES,
    LEADERS,
    STILL_TO_ROLL,
    Question,
    game_of,
    is_on,
    leaders_of,
)
from coach.solver.goals import SCORES_TO_BEAT
from coach.solver.whole_table import SIZES
from tables.friends.screens.settings import tie_names
from tables.language.current import gettext as _
from tables.players.middleware import PlayerRequest
from tables.rules.hand import Variant
from tables.rules.main_bet import USUAL_BET
from tables.rules.values import Refused
from tables.screens.invitation import origin_of

OPENING = {"roll": "123356", "beat": "20"}
# What an app or a sentence may add to the end of a link, and so to its last field.
_ADDED = regex.compile(r"\?.*|(?<=\w)\W+\Z")
_SOURCES = {
    "hands": gettext_lazy("A mistake from My hands"),
    "practice": gettext_lazy("Your roll in practice"),
    "daily": gettext_lazy("A puzzle from the Daily"),
    "puzzles": gettext_lazy("A puzzle that you answered"),
}


@require_safe
@never_cache
@closed_in_a_live_round
def explorer(request: PlayerRequest) -> HttpResponse:
    query: Mapping[str, Any] = request.GET if request.GET.keys() & FIELDS else OPENING
    params = {field: _ADDED.sub("", query.get(field, "")).strip() for field in FIELDS}
    subtitle = _SOURCES.get(request.GET.get("from", ""), _("Any roll, with every keep ranked"))
    context = _form(params)
    context["subtitle"] = _("An example: change it below") if query is OPENING else subtitle
    try:
        question = Question.read(params)
    except Refused as refusal:
        context["refusal"] = refusal
    else:
        context |= _answer(question) | {"link": origin_of(request) + question.address()}
    return render(request, "coach/explorer.html", context)


def _form(params: dict[str, str]) -> dict[str, object]:
    return {
        "typed": params,
        "game": game_of(params),
        "games": GAMES,
        "variants": list(Variant),
        "scores": [str(score) for score in reversed(SCORES_TO_BEAT)],
        "followers": [str(players) for players in STILL_TO_ROLL],
        "sizes": [str(size) for size in SIZES],
        "counts": [str(count) for count in LEADERS],
        "leaders": leaders_of(params),
        "ties": tie_names(),
        "ticked": [field for field in ("double", "rolloff", "equal") if is_on(params[field])],
        "usual_ante": ANTE,
        "usual_bet": USUAL_BET,
    }


def _answer(question: Question) -> dict[str, object]:
    kept, roll, situation = question.kept, question.roll, question.situation
    advice = advice_text(kept, roll, situation)
    picked = advice.option(question.keep) if question.keep else None
    is_mistake = picked and picked.cost
    return {
        "situation": situation,
        "example": positions.example(kept, roll, situation, question.keep if is_mistake else ()),
        "options": advice.options,
        "picked": picked,
        "verdict": _verdict(question, advice) if question.keep else None,
    }


def _verdict(question: Question, advice: AdviceText) -> tuple[str, str]:
    kept, keep, situation = question.kept, question.keep, question.situation
    dice = words.named(keep, question.roll)
    if cost := situation.cost(kept + keep, instead_of=kept + advice.best.keep):
        return _("Keeping {dice} cost {cost}.").format(
            dice=dice, cost=words.amount(cost, situation.unit)
        ), ""
    if points := advice.option(keep).cost:
        return _("Keeping {dice} cost no Win.").format(dice=dice), _(
            "It gave up {points} of Average."
        ).format(points=points)
    return _("Keeping {dice} was a best keep.").format(dice=dice), ""
