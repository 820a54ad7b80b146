"""A party's whole standings and its downloads, for those who have sat at its table."""

from collections.abc import Iterator

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables import spreadsheet
from tables.language import naming
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.models import Table
from tables.party.recap.results import endings, standouts_of
from tables.party.rules.game import PartyGame
from tables.party.rules.scores import Standings, places_of
from tables.party.rules.state import Party, Podium
from tables.party.screens import podium
from tables.players.middleware import PlayerRequest
from tables.rules.seating.state import Seating
from tables.rules.values import SeatId
from tables.storage import codec
from tables.views import at_a_table

NOT_YOURS = {
    "title": gettext_lazy("Only for its players"),
    "text": gettext_lazy("These standings open in a browser that was at the party."),
}
TOO_EARLY = {
    "title": gettext_lazy("No standings yet"),
    "text": gettext_lazy("They are here once the podium has appeared."),
}


@require_safe
@never_cache
@at_a_table
def standings(request: PlayerRequest, code: str) -> HttpResponse:
    """The full standings of the table's latest finished game."""
    row, seating, me = _load(request, code)
    if me is None:
        return render(request, "notice.html", NOT_YOURS, status=403)
    for event, ended in endings(row):
        judged = podium.cards(standouts_of(row, event), ended.standings, seating)
        context = {
            "code": code,
            "number": ended.number,
            "rounds": ended.standings.rounds,
            "players": podium.places(ended.standings, seating, me, len(ended.standings.scores)),
            "highlights": podium.highlights(
                ended.standings, seating, ended.options.variant, judged
            ),
        }
        return render(request, "party/standings.html", context)
    return render(request, "notice.html", TOO_EARLY | {"back_to_table": code})


@require_safe
@never_cache
@at_a_table
def sheet(request: PlayerRequest, code: str, number: int, kind: spreadsheet.Kind) -> HttpResponse:
    row, seating, me = _load(request, code)
    if me is None:
        return render(request, "notice.html", NOT_YOURS, status=403)
    for _event, ended in endings(row):
        if ended.number == number:
            rows = _rows(ended.standings, seating)
            return spreadsheet.download(f"midnight-{code}-party-{number}", kind, rows)
    raise Http404


@require_safe
@never_cache
@at_a_table
def standouts(request: PlayerRequest, code: str) -> HttpResponse:
    """Open to anyone who can see the podium, but only while it shows."""
    row = get_object_or_404(Table, code=code, game=PartyGame.name)
    party = codec.state_of(row)
    if not (isinstance(party, Party) and isinstance(party.phase, Podium)):
        return HttpResponse(status=204)
    event, ended = next(endings(row))
    return HttpResponse(podium.cards(standouts_of(row, event), ended.standings, party.seating))


def _load(request: PlayerRequest, code: str) -> tuple[Table, Seating, SeatId | None]:
    row = get_object_or_404(Table, code=code, game=PartyGame.name)
    seating = codec.state_of(row).seating
    me = seating.owned_by(request.player)
    return row, seating, me if me in seating.have_sat else None


def _rows(standings: Standings, seating: Seating) -> Iterator[list[spreadsheet.Cell]]:
    rounds = [
        _("Round {number}").format(number=number) for number in range(1, standings.rounds + 1)
    ]
    if standings.doubled:
        rounds[-1] = _("Round {number} (double)").format(number=standings.rounds)
    yield [
        # Translators: A position in the standings.
        _("Place"),
        _("Player"),
        _("Total"),
        pgettext("a latecomer’s first total", "Started on"),
        *rounds,
    ]
    for seat, place in places_of(standings.scores).items():
        score = standings.scores[seat]
        yield [
            place,
            naming.bare_label(seating.who(seat)),
            score.total,
            score.start,
            *standings.points(seat),
        ]
