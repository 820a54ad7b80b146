"""A game in review and its CSV file, for those who have sat at its table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables import spreadsheet
from tables.identity import player_id
from tables.live import snapshots
from tables.models import Table
from tables.night import sheets
from tables.night.archive import Archive
from tables.night.recap import recap
from tables.night.record import Record
from tables.rules.friends.state import FriendsTable, WaitingRoom
from tables.rules.values import SeatId
from tables.screens.friends.standings import places
from tables.views import at_a_table

NOT_YOURS = {
    "title": "Only for its players",
    "text": "These standings open in a browser that sat at the table.",
}
TOO_EARLY = {
    "title": "No standings yet",
    "text": "No round has been played out at this table, so everyone is level.",
}


@dataclass(frozen=True)
class Reader:
    """`me` is None on one phone, which is nobody in particular."""

    code: str
    archive: Archive
    me: SeatId | None

    def game_with(self, round_id: int) -> tuple[Record, range]:
        if round_id not in self.archive.round_ids:
            raise Http404
        return self.archive.game_with(round_id)


def for_its_players(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @require_safe
    @never_cache
    @at_a_table
    @wraps(view)
    def guarded(request: HttpRequest, code: str, **address: int) -> HttpResponse:
        table, archive = _open(code)
        seat = table.seating.owned_by(player_id(request.COOKIES))
        if seat not in table.seating.have_sat:
            return render(request, "notice.html", NOT_YOURS, status=403)
        reader = Reader(code, archive, None if table.seating.one_phone else seat)
        return view(request, reader, **address)

    return guarded


@for_its_players
def latest(request: HttpRequest, reader: Reader) -> HttpResponse:
    """A leaver comes to the game that they left, however many have been played since."""
    if not reader.archive.round_ids:
        return render(request, "notice.html", TOO_EARLY | {"back_to_table": reader.code})
    return redirect("review", reader.code, reader.archive.last_round_of(reader.me))


@for_its_players
def review(request: HttpRequest, reader: Reader, round_id: int) -> HttpResponse:
    """Part of the standings screen, or a page of its own to come back to."""
    record, ids = reader.game_with(round_id)
    context = recap(record) | {"code": reader.code, "round_id": ids[-1], "me": reader.me}
    if getattr(request, "htmx", False):
        return render(request, "tables/night/recap.html", context)
    context |= {
        "places": places(record.standings, reader.me),
        "before": ids.start - 1,
        "after": ids.stop if ids.stop in reader.archive.round_ids else None,
    }
    return render(request, "tables/night/page.html", context)


@for_its_players
def rounds(request: HttpRequest, reader: Reader, round_id: int) -> HttpResponse:
    record, ids = reader.game_with(round_id)
    return spreadsheet.download(f"midnight-{reader.code}-{ids.start}.csv", sheets.rows(record))


@require_safe
@never_cache
@at_a_table
def big_screen(request: HttpRequest, code: str) -> HttpResponse:
    """Open to anyone with the code, as the big screen is, but only while it shows the standings."""
    table, archive = _open(code)
    if table.seating.solo or not (isinstance(table.phase, WaitingRoom) and table.phase.readers):
        return HttpResponse(status=204)
    record, _ = archive.game_with(table.round_id)
    return render(request, "tables/night/tv_recap.html", recap(record))


def _open(code: str) -> tuple[FriendsTable, Archive]:
    row = get_object_or_404(Table, code=code)
    table = snapshots.state_of(row)
    if not isinstance(table, FriendsTable):
        raise Http404
    return table, Archive(row, table.seating)
