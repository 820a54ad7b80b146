"""The record of a finished round, for those who have had a seat at its table."""

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.identity import player_id
from tables.live import snapshots
from tables.models import Table
from tables.proof.record import Record
from tables.rules.deals import Revealed


@require_safe
@never_cache
def record(request: HttpRequest, code: str, round_id: int) -> HttpResponse:
    me = player_id(request.COOKIES)
    row = get_object_or_404(Table.objects.filter(seats__player=me).distinct(), code=code)
    seating = snapshots.state_of(row).seating
    if seating.owned_by(me) not in seating.have_sat:
        raise Http404
    # Stored events are compact JSON with their fields in order, and the latest are read first.
    opening = f'{{"type":"Revealed","deal":{{"round":{round_id},'
    reveals = row.events.filter(kind=Revealed.__name__, data__startswith=opening)
    if (found := reveals.order_by("-version").first()) is None:
        raise Http404
    event = snapshots.load_event(row.game, found.data)
    assert isinstance(event, Revealed)
    seats = {*event.deal.entropy, *(draw.seat for draw in event.deal.draws)}
    names = {seat: seating.who(seat).label for seat in sorted(seats) if seat in seating.owners}
    text = msgspec.json.format(msgspec.json.encode(Record.of(event, row.code, names)))
    saved_as = content_disposition_header(True, f"midnight-{row.code}-round-{round_id}.json")
    return HttpResponse(text, "application/json", headers={"Content-Disposition": saved_as})
