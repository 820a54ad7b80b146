"""The record of a finished round, for those who have had a seat at its table."""

import msgspec
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.models import Table
from tables.players.middleware import PlayerRequest
from tables.proof.record import Record
from tables.rules.commitments import Revealed
from tables.storage import codec


@require_safe
@never_cache
def record(request: PlayerRequest, code: str, round_id: int) -> HttpResponse:
    me = request.player
    row = get_object_or_404(Table.objects.filter(seats__player=me).distinct(), code=code)
    state = codec.state_of(row)
    seating = state.seating
    if seating.owned_by(me) not in seating.have_sat or not 0 < round_id <= state.round_id:
        raise Http404
    found = Record.of(_reveal(row, round_id), row.code)
    seats = {*found.entropy, *(roll.seat for roll in found.all_rolls)}
    names = {seat: seating.who(seat).label for seat in sorted(seats) if seat in seating.owners}
    text = msgspec.json.format(msgspec.json.encode(found.but(names=names)))
    disposition = content_disposition_header(True, f"midnight-{row.code}-round-{round_id}.json")
    return HttpResponse(text, "application/json", headers={"Content-Disposition": disposition})


def _reveal(row: Table, round_id: int) -> Revealed:
    """Each round is revealed once and in order, so the nth reveal is the nth round's."""
    reveals = row.events.filter(kind=codec.kind_of(Revealed)).order_by("version", "position")
    for event in codec.events_of(row.game, reveals[round_id - 1 : round_id], Revealed):
        return event
    raise Http404
