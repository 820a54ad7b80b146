"""The pages of the Daily and of Puzzles. htmx swaps one screen for the next."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext_lazy, gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import reselect, retarget

from coach.models import Answer, Daily
from coach.parsing import read_dice
from coach.puzzles import board, daily, days, problems, ratings, results, stream
from coach.puzzles.pool import A_DAY, digits
from coach.puzzles.problems import Mark, Problem
from coach.puzzles.stream import RATED, Turn
from coach.questions import Origin
from tables.language.current import gettext as _
from tables.players import zones
from tables.players.middleware import PlayerRequest
from tables.rules.values import Faces, Refused, Translatable
from tables.screens.invitation import origin_of

View = Callable[..., HttpResponse]

DAYS_A_PAGE = 28
UNKNOWN = Translatable("There is no such puzzle.")
ALREADY = gettext_lazy("You had answered this one already, and that answer stands.")

answerable = require_http_methods(["GET", "HEAD", "POST"])


def _shows_refusals(title: str) -> Callable[[View], View]:
    """Shows a Refused beside the main button for htmx requests, and otherwise as a whole page."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: PlayerRequest, **kwargs: Any) -> HttpResponse:
            try:
                response = view(request, **kwargs)
            except Refused as refusal:
                if request.htmx:
                    return HttpResponse(escape(refusal))
                is_form = request.method == "POST"
                context = {
                    "title": _("That did not count") if is_form else _(title),
                    "text": refusal,
                }
                status = 409 if is_form else 404
                return render(request, "coach/puzzles/notice.html", context, status=status)
            # Forms target the refusal slot so that errors never wipe the screen. Success retargets.
            response = reselect(retarget(response, "#screen"), "#screen")
            # Skip htmx's settle delay, during which the new form would submit without htmx.
            response["HX-Reswap"] = "outerHTML settle:0ms"
            return response

        return never_cache(guarded)

    return decorate


@require_safe
@_shows_refusals(gettext_noop("No such Daily"))
def the_daily(request: PlayerRequest, written: str = "") -> HttpResponse:
    """The first puzzle that is not answered yet, or else the result."""
    me, today = request.player, days.today(request.COOKIES)
    day = _day(written) if written else today
    marks = daily.marks(me, day)
    context = _day_context(request, day, marks)
    if len(marks) < A_DAY:
        return _ask(
            request, daily.problem(me, day, len(marks) + 1), context | _place(day, len(marks) + 1)
        )
    link = origin_of(request) + reverse("daily", args=[day])
    context |= results.result(me, day, marks, zones.offset(request.COOKIES)) | {"link": link}
    return render(request, "coach/puzzles/result.html", context)


@answerable
@_shows_refusals(gettext_noop("No such Daily"))
def daily_puzzle(request: PlayerRequest, written: str, place: int) -> HttpResponse:
    me, day = request.player, _day(written)
    if not 1 <= place <= A_DAY:
        raise Refused("A Daily has {count} puzzles.", count=A_DAY)
    if request.method == "POST":
        answer = daily.answer(me, day, place, _keep(request), zones.offset(request.COOKIES))
    elif earlier := daily.answer_to(me, day, place):
        answer = earlier
    else:
        return redirect("daily", day)
    marks = daily.marks(me, day)
    onward = [day, place + 1] if place < len(marks) else [day]
    context = _day_context(request, day, marks) | _place(day, place)
    context["next"] = reverse("daily", args=onward)
    return _judge(request, daily.problem(me, day, place), answer, context, "daily")


@require_safe
@_shows_refusals(gettext_noop("No such Daily"))
def earlier_days(request: PlayerRequest) -> HttpResponse:
    me, today = request.player, days.today(request.COOKIES)
    last = min(days.read(request.GET["until"]), today) if "until" in request.GET else today
    shown = [last - timedelta(ago) for ago in range(min(DAYS_A_PAGE, days.number(last)))]
    played = dict(Daily.objects.filter(player=me, day__in=shown).values_list("day", "marks"))
    context = {
        "today": today,
        "days": [(day, days.number(day), daily.spelt_out(played.get(day, ""))) for day in shown],
        "older": shown[-1] - days.ONE_DAY if shown[-1] > days.FIRST else None,
    }
    return render(request, "coach/puzzles/days.html", context)


@require_safe
@_shows_refusals(gettext_noop("No such puzzle"))
def puzzles(request: PlayerRequest) -> HttpResponse:
    cookies = request.COOKIES
    turn = stream.next_turn(request.player, days.today(cookies), zones.offset(cookies))
    return _ask(request, turn.problem, _turn_context(request, turn))


@answerable
@_shows_refusals(gettext_noop("No such puzzle"))
def puzzle(request: PlayerRequest, problem_id: str, attempt: int = RATED) -> HttpResponse:
    me, today = request.player, days.today(request.COOKIES)
    if not (problem := problems.find(problem_id, me)):
        raise Refused(UNKNOWN)
    turn = Turn(problem, attempt)
    if not (answer := stream.answer_to(me, problem, attempt)):
        turn = stream.turn_at(me, problem, attempt, today, zones.offset(request.COOKIES))
        if request.method != "POST":
            return _ask(request, problem, _turn_context(request, turn))
        answer = stream.answer(me, turn, _keep(request), today)
    return _judge(request, problem, answer, _turn_context(request, turn), "puzzles")


def _day(written: str) -> date:
    days.require_begun(day := days.read(written))
    return day


def _keep(request: PlayerRequest) -> Faces:
    return tuple(sorted(read_dice(request.POST.get("keep", ""))))


def _day_context(request: PlayerRequest, day: date, marks: list[Mark]) -> dict[str, Any]:
    return {
        "day": day,
        "today": days.today(request.COOKIES),
        "daily_number": days.number(day),
        "first_roll": days.puzzles(day)[0].roll,
        "marks": marks,
        "trail": [*marks, *[""] * (A_DAY - len(marks))],
    }


def _place(day: date, place: int) -> dict[str, Any]:
    return {"place": place, "address": reverse("daily", args=[day, place])}


def _turn_context(request: PlayerRequest, turn: Turn) -> dict[str, Any]:
    names = [turn.problem.id] if turn.attempt == RATED else [turn.problem.id, str(turn.attempt)]
    return {
        "turn": turn,
        "rating": ratings.of(request.player),
        "address": reverse("puzzles", args=names),
        "next": reverse("puzzles"),
    }


def _ask(request: PlayerRequest, problem: Problem, context: dict[str, Any]) -> HttpResponse:
    colour = request.profile.colour
    return render(request, "coach/puzzles/question.html", context | board.question(problem, colour))


def _judge(
    request: PlayerRequest,
    problem: Problem,
    answer: Answer,
    context: dict[str, Any],
    origin: Origin,
) -> HttpResponse:
    if request.method == "POST" and not request.htmx:
        return redirect(context["address"])
    colour = request.profile.colour
    context |= board.verdict(problem, answer, colour, origin)
    if request.method == "POST" and digits(_keep(request)) != answer.keep:
        context["refusal"] = ALREADY
    return render(request, "coach/puzzles/verdict.html", context)
