"""The coach is closed to a player who has a hand to play against other people."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db import connection
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy

from tables.models import Table
from tables.players.middleware import PlayerRequest
from tables.rules.values import PlayerId
from tables.storage import codec

Rest = ParamSpec("Rest")
View = Callable[Concatenate[PlayerRequest, Rest], HttpResponse]

CLOSED = {
    "title": gettext_lazy("Play your hand first"),
    "text": gettext_lazy(
        "The coach is closed while you have a hand to play with other people."
        " It opens again when that hand is over, or when you leave the table."
    ),
}

logger = logging.getLogger(__name__)


def live_table(player: PlayerId) -> str | None:
    """The code of a table that has other people at it, and a hand for this player to play."""
    for row in Table.objects.where_present(player):
        try:
            state = codec.state_of(row)
            seating = state.seating
            seat = seating.owned_by(player)
            held = seating.held_by(seat) if seat and seating.holders[1:] else ()
            if any(map(state.has_hand_to_play, held)):
                return row.code
        except Exception:
            logger.exception("Table %s cannot be read, so it has no hand to play.", row.code)
    return None


def hints_withheld(player: PlayerId) -> bool:
    try:
        return live_table(player) is not None
    finally:
        # Practice renders on worker threads, each of which would hold on to a pooled connection.
        if not connection.in_atomic_block:
            connection.close()


def closed_in_a_live_round(view: View[Rest]) -> View[Rest]:
    @wraps(view)
    def guarded(request: PlayerRequest, /, *args: Rest.args, **kwargs: Rest.kwargs) -> HttpResponse:
        if code := live_table(request.player):
            return render(request, "notice.html", CLOSED | {"back_to_table": code}, status=403)
        return view(request, *args, **kwargs)

    return guarded
