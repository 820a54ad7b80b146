"""The page of My hands, its downloads, and Try again."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from asgiref.sync import async_to_sync
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from coach.fair_play import closed_in_a_live_round
from coach.picks import set_up
from coach.practice.rules import PracticeGame, TryAgain
from coach.review import accuracy, cards, downloads, history, summary
from coach.review.history import GAMES, Batch, Played
from coach.review.instalments import Instalment, Pace, Unfinished
from coach.review.judging import Judged
from tables import joining, spreadsheet
from tables.language.current import gettext as _
from tables.live import dispatch
from tables.players import zones
from tables.players.middleware import PlayerRequest
from tables.rules.parsing import read_number
from tables.rules.values import Refused, Translatable

A_PAGE = 12
IDS = range(1, 10**9)
REVIEWING = {
    "title": gettext_lazy("Reviewing your hands"),
    "text": gettext_lazy("They will appear here in a moment."),
}


@require_safe
@never_cache
@closed_in_a_live_round
def my_hands(request: PlayerRequest) -> HttpResponse:
    try:
        batch = _batch(request, Instalment())
    except Unfinished:
        response = render(request, "notice.html", REVIEWING)
        response["Refresh"] = "0"
        return response
    game, hands = _of_one_game(request, batch)
    show_all = request.GET.get("show") == "all"
    entries: Sequence[tuple[Played, Judged | None]]
    entries = [(hand, None) for hand in hands] if show_all else summary.mistakes(hands)
    page = Paginator(entries, A_PAGE).get_page(request.GET.get("page"))
    played = {hand.game for hand in batch.hands}
    own = [hand for hand in hands if hand.own]
    context = {
        "batch": batch,
        "at_a_time": history.AT_A_TIME,
        "games": {each: _(title) for each, title in GAMES.items() if each in played},
        "game": game,
        "accuracy": accuracy.beside_the_bots(hands),
        "stretches": summary.over_time(hands),
        "with_hints": any(hand.ended.hand.hinted for hand in own),
        "with_guests": len(own) < len(hands),
        "splits": summary.splits(hands),
        "every": show_all,
        "page": page,
        "cards": [cards.card(hand, only) for hand, only in page],
    }
    return render(request, "coach/review/page.html", context)


@require_safe
@never_cache
@closed_in_a_live_round
def download(request: PlayerRequest, kind: Literal["json"] | spreadsheet.Kind) -> HttpResponse:
    _game, hands = _of_one_game(request, _batch(request))
    if kind == "json":
        return downloads.as_json(hands)
    return downloads.as_rows(hands, kind, zones.zone(request.COOKIES))


@require_POST
@closed_in_a_live_round
def try_again(request: PlayerRequest, hand_id: int, step: int) -> HttpResponse:
    me = request.player
    hand = history.one(me, hand_id) if hand_id in IDS else None
    picks = {choice.pick.step: choice.pick for choice in hand.review.choices} if hand else {}
    if hand is None or step not in picks:
        raise Http404
    command = TryAgain(set_up(picks[step], hand.ended.hand), hand.review.situation)
    try:
        code = joining.open_table(PracticeGame.name, me, request.profile.name)
        async_to_sync(dispatch.play)(code, command, me)
    except Refused as refusal:
        return render(request, "notice.html", {"title": _("Not just now"), "text": refusal})
    return redirect("table", code)


def _batch(request: PlayerRequest, pace: Pace = iter) -> Batch:
    before = None
    with suppress(Refused):
        before = read_number(request.GET.get("before", ""), IDS, Translatable("A hand"))
    return history.batch(request.player, before, pace)


def _of_one_game(request: PlayerRequest, batch: Batch) -> tuple[str | None, list[Played]]:
    """Returns the requested game and its hands, or None and all hands if it has none."""
    game = request.GET.get("game")
    hands = [hand for hand in batch.hands if hand.game == game]
    return (game, hands) if hands else (None, batch.hands)
