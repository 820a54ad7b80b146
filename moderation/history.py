"""A table's events and transfers in plain words, as a moderator reads them."""

import html
import logging
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef
from django.utils.html import strip_tags
from django.utils.text import camel_case_to_spaces

from tables.models import Event, Table, Transfer
from tables.rules import ledger
from tables.rules.commitments import Revealed
from tables.rules.seating import events
from tables.rules.seating.state import Seating
from tables.rules.values import SeatId
from tables.screens.narration import narrate
from tables.storage import codec

EARLIER_NAMES = 5

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Line:
    at: datetime
    words: str
    transfers: list[str]


def seating_of(table: Table) -> Seating | None:
    """Returns None if the snapshot is unreadable, so that moderators can still see the table."""
    try:
        return codec.state_of(table).seating
    except Exception as error:
        logger.warning("Table %s cannot be read: %s", table.code, error)
        return None


def lines(table: Table, count: int, skip: int = 0, *, only_chips: bool = False) -> list[Line]:
    """The latest first."""
    rows = table.events.order_by("-version", "-position").prefetch_related("transfers")
    if only_chips:
        rows = rows.filter(Exists(Transfer.objects.filter(event=OuterRef("id"))))
    labels = _account_labels(seating_of(table))
    return [
        Line(
            row.created_at,
            _told(table, row),
            [_describe_transfer(t, labels) for t in row.transfers.all()],
        )
        for row in rows[skip : skip + count]
    ]


def earlier_names(table: Table, seat: SeatId) -> list[str]:
    """Returns the seat's previous names, so that renaming cannot hide a reported one."""
    rows = table.events.filter(kind=codec.kind_of(events.Renamed)).order_by("-version")
    renames = codec.events_of(table.game, rows, events.Renamed)
    names = (event.was.name for event in renames if event.was.seat == seat)
    return list(dict.fromkeys(names))[:EARLIER_NAMES]


def _told(table: Table, row: Event) -> str:
    kind = f"{camel_case_to_spaces(row.kind).capitalize()}."
    try:
        event = codec.event_of(table.game, row)
    except (KeyError, ValueError):
        return kind
    if line := narrate(event, None):
        # Names are escaped in the line, so only our own tags are stripped.
        return html.unescape(strip_tags(line.html)).strip()
    match event:
        case events.Reacted(who, emoji):
            return f"{who.label} reacts with {emoji}"
        case Revealed():
            return "The round’s seed is shown, so that its dice can be checked."
        case events.Closed(by_moderator):
            return "A moderator closes the table." if by_moderator else "The table closes."
    return kind


def _account_labels(seating: Seating | None) -> dict[str, str]:
    labels: dict[str, str] = {ledger.POT: "the pot", ledger.HOUSE: "the house"}
    if seating:
        for seat, player in seating.owners.items():
            name = seating.who(seat).label
            labels[ledger.seat_account(seat)] = name
            labels[ledger.wallet_account(player)] = f"{name}’s wallet"
            labels[ledger.bets_account(player)] = f"{name}’s bets"
    return labels


def _describe_transfer(transfer: Transfer, labels: dict[str, str]) -> str:
    source, target = (labels.get(end, "a player") for end in (transfer.source, transfer.target))
    return f"{transfer.amount:,} from {source} to {target}"
