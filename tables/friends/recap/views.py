"""A game in review and its downloads, for those who have sat at its table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables import spreadsheet
from tables.friends.recap import sheets
from tables.friends.recap.archive import Archive
from tables.friends.recap.recap import recap
from tables.friends.recap.record import Record
from tables.friends.rules.state import FriendsTable
from tables.friends.screens.standings import MOST_PLACES, places
from tables.models import Table
from tables.players import admission
from tables.players.middleware import PlayerRequest
from tables.rules.seating.state import SEATS
from tables.rules.values import SeatId
from tables.screens.invitation import Address
from tables.storage import codec
from tables.views import at_a_table

NOT_YOURS = {
    "title": gettext_lazy("Only for its players"),
    "text": gettext_lazy("These standings open in a browser that sat at the table."),
}
TOO_EARLY = {
    "title": gettext_lazy("No standings yet"),
    "text": gettext_lazy("No round has been played out at this table, so everyone is level."),
}


@dataclass(frozen=True)
class Reader:
    """The viewer of a recap. `me` is None on one phone, where no seat is the viewer's own."""

    code: str
    archive: Archive
    me: SeatId | None
    venue: admission.Venue | None

    def game_with(self, round_id: int) -> tuple[Record, range]:
        if round_id not in self.archive.round_ids:
            raise Http404
        return self.archive.game_with(round_id)


def for_its_players(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @require_safe
    @never_cache
    @at_a_table
    @wraps(view)
    def guarded(request: PlayerRequest, code: str, **address: object) -> HttpResponse:
        table, archive = _load(code)
        player = request.player
        seat = table.seating.owned_by(player)
        if seat is None or seat not in table.seating.have_sat:
            return render(request, "notice.html", NOT_YOURS, status=403)
        me = None if table.seating.is_guest(seat) else seat
        reader = Reader(code, archive, me, admission.venue_of(code, player))
        return view(request, reader, **address)

    return guarded


@for_its_players
def latest(request: PlayerRequest, reader: Reader) -> HttpResponse:
    """Redirect to the last game that the viewer played in, even if others have followed it."""
    if not reader.archive.round_ids:
        return render(request, "notice.html", TOO_EARLY | {"back_to_table": reader.code})
    return redirect("review", reader.code, reader.archive.last_round_of(reader.me))


@for_its_players
def review(request: PlayerRequest, reader: Reader, round_id: int) -> HttpResponse:
    """The recap: a fragment of the standings screen for htmx, or else a page of its own."""
    record, ids = reader.game_with(round_id)
    context = recap(record, reader.archive.standouts_of(round_id))
    context |= {"code": reader.code, "round_id": ids[-1], "me": reader.me}
    context["venue"] = reader.venue
    if request.htmx:
        return render(request, "friends/recap/recap.html", context)
    context |= {
        "places": places(record.standings, reader.me),
        "unlisted": max(len(record.totals) - MOST_PLACES, 0),
        "before": ids.start - 1,
        "after": ids.stop if ids.stop in reader.archive.round_ids else None,
    }
    return render(request, "friends/recap/page.html", context)


@for_its_players
def rounds(
    request: PlayerRequest, reader: Reader, round_id: int, kind: spreadsheet.Kind
) -> HttpResponse:
    record, ids = reader.game_with(round_id)
    return spreadsheet.download(f"midnight-{reader.code}-{ids.start}", kind, sheets.rows(record))


@require_safe
@never_cache
@at_a_table
def big_screen(request: PlayerRequest, code: str, key: str | None = None) -> HttpResponse:
    """Open to whoever may open the big screen, but only while it shows the standings."""
    table, archive = _load(code)
    private = table.seating.solo and not Address(code, "").opens_with(key)
    if private or table.standings_on_show is None:
        return HttpResponse(status=204)
    record, _ = archive.game_with(table.round_id)
    context = recap(record, archive.standouts_of(table.round_id))
    return render(request, "friends/recap/tv_recap.html", context | {"most_debts": SEATS})


def _load(code: str) -> tuple[FriendsTable, Archive]:
    row = get_object_or_404(Table, code=code)
    table = codec.state_of(row)
    if not isinstance(table, FriendsTable):
        raise Http404
    return table, Archive(row, table.seating)
