"""The explorer, which ranks every keep of any position. The query string holds all its input."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from coach.explain import words
from coach.explain.advice_text import AdviceText, advice_text, why_not
from coach.fair_play import closed_in_a_live_round
from coach.pages import positions
from coach.parsing import TIES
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
from coach.solver.core import SCORES
from coach.solver.goals import SCORES_TO_BEAT
from coach.solver.whole_table import SIZES
from tables.players import profiles
from tables.players.middleware import PlayerRequest
from tables.rules.hand import Variant
from tables.rules.main_bet import USUAL_BET
from tables.rules.values import Refused

OPENING = {"roll": "123356", "beat": "20"}
_SOURCES = {
    "hands": "A mistake from My hands",
    "practice": "Your roll in practice",
    "daily": "A puzzle from the Daily",
    "puzzles": "A puzzle that you answered",
}


@require_safe
@never_cache
@closed_in_a_live_round
def explorer(request: PlayerRequest) -> HttpResponse:
    query: Mapping[str, Any] = request.GET if request.GET.keys() & FIELDS else OPENING
    params = {field: query.get(field, "").strip() for field in FIELDS}
    context = _form(params) | _heading(request, is_example=query is OPENING)
    try:
        question = Question.read(params)
    except Refused as refusal:
        context["refusal"] = refusal
    else:
        context |= _answer(question) | {"link": request.build_absolute_uri(question.address())}
    return render(request, "coach/explorer.html", context)


def _form(params: dict[str, str]) -> dict[str, object]:
    return {
        "typed": params,
        "game": game_of(params),
        "games": GAMES,
        "variants": list(Variant),
        "scores": [str(score) for score in reversed(SCORES_TO_BEAT)],
        "needed": [str(score) for score in reversed(SCORES)],
        "followers": [str(players) for players in STILL_TO_ROLL],
        "sizes": [str(size) for size in SIZES],
        "counts": [str(count) for count in LEADERS],
        "leaders": leaders_of(params),
        "ties": TIES,
        "ticked": [field for field in ("double", "rolloff") if is_on(params[field])],
        "usual_ante": ANTE,
        "usual_bet": USUAL_BET,
    }


def _heading(request: PlayerRequest, *, is_example: bool) -> dict[str, object]:
    """Returns the subtitle and the back link, which still works after the position is edited."""
    source = request.GET.get("from", "")
    subtitle = _SOURCES.get(source, "Any roll, with every keep ranked")
    origin = source or request.GET.get("back", "")
    back, back_to = _way_back(request, origin)
    return {
        "subtitle": "An example: change it below" if is_example else subtitle,
        "origin": origin if origin in _SOURCES else "",
        "back": back,
        "back_to": back_to,
    }


def _way_back(request: PlayerRequest, origin: str) -> tuple[str, str]:
    if origin == "hands":
        return reverse("hands"), "Back to My hands"
    if origin == "puzzles":
        return reverse("puzzles"), "Back to Puzzles"
    if origin == "daily":
        return reverse("daily"), "Back to the Daily"
    if origin == "practice" and (code := profiles.seat_at("practice", request.player)):
        return reverse("table", args=[code]), "Back to practice"
    return reverse("home"), "Home"


def _answer(question: Question) -> dict[str, object]:
    kept, roll, situation = question.kept, question.roll, question.situation
    advice = advice_text(kept, roll, situation)
    return {
        "situation": situation,
        "example": positions.example(kept, roll, situation),
        "options": advice.options,
        "picked": advice.option(question.keep) if question.keep else None,
        "verdict": _verdict(question, advice) if question.keep else None,
    }


def _verdict(question: Question, advice: AdviceText) -> tuple[str, str]:
    """Returns a headline and a reason. A mistake is worded as it is in My hands."""
    kept, keep, situation = question.kept, question.keep, question.situation
    keeping = f"Keeping {words.named(keep, question.roll)}"
    if cost := situation.cost(kept + keep, instead_of=kept + advice.best.keep):
        headline = f"{keeping} cost {words.amount(cost, situation.unit)}"
        why = why_not(keep, kept, question.roll, situation)
        return headline, "" if why == advice.reason else f"{advice.headline} instead. {why}"
    if points := advice.option(keep).cost:
        return f"{keeping} cost no Win", f"It gave up {points} of Average."
    return f"{keeping} was a best keep", ""
