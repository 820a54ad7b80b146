"""A player's recent transfers, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef
from django.utils.text import capfirst

from dealer.models import Wallet
from dealer.rules import messages
from dealer.screens.words import name_of, side_bets
from tables.language import formats
from tables.language.current import gettext as _
from tables.models import Event, Transfer
from tables.rules import values
from tables.rules.commitments import Revealed
from tables.rules.ledger import bets_account, wallet_account
from tables.rules.seating.events import Closed
from tables.rules.values import Chips, PlayerId
from tables.storage import codec

LINES = 50


@dataclass(frozen=True)
class Line:
    when: datetime
    what: str
    # The change in the wallet. It is 0 for a lost bet, whose stake was deducted when placed.
    change: Chips
    balance: Chips
    # The table's code, if the line is about a bet whose round's dice can now be checked.
    code: str = ""

    @property
    def ago(self) -> str:
        return str(capfirst(formats.ago(self.when)))


def statement(player: PlayerId) -> list[Line]:
    """Newest first."""
    wallet = Wallet.objects.filter(player=player).first()
    return list(_lines(player, wallet.chips, wallet.complete_after)) if wallet else []


def _lines(player: PlayerId, balance: Chips, after: int) -> Iterator[Line]:
    wallet = wallet_account(player)
    for row in _latest_events(player, after):
        moved = row.transfers.all()
        change = sum(t.amount * ((t.target == wallet) - (t.source == wallet)) for t in moved)
        event = codec.event_of(row.table.game, row)
        checkable = row.revealed and not isinstance(event, messages.ToppedUp | messages.Adjusted)
        code = row.table.code if checkable else ""
        yield Line(row.created_at, _in_words(event), change, balance, code)
        balance -= change


def _latest_events(player: PlayerId, after: int) -> list[Any]:
    """Runs one indexed query per account and direction, so a long history is no slower to read."""
    wallet, ids = wallet_account(player), set[int]()
    for end in {"source": wallet}, {"target": wallet}, {"source": bets_account(player)}:
        # A win is two transfers into the wallet.
        latest = Transfer.objects.filter(**end).order_by("-id")[: 2 * LINES]
        ids.update(latest.values_list("event", flat=True))
    reveals = Event.objects.filter(
        table=OuterRef("table"), version__gte=OuterRef("version"), kind=codec.kind_of(Revealed)
    )
    events = Event.objects.filter(id__in=ids, id__gt=after).select_related("table")
    events = events.annotate(revealed=Exists(reveals))
    return list(
        events.defer("table__snapshot").order_by("-id").prefetch_related("transfers")[:LINES]
    )


def _in_words(event: values.Event) -> str:
    match event:
        case messages.Staked(bets=bets):
            text = _("Staked {main} on the main bet")
            if bets.sides:
                text = _("Staked {main} on the main bet, and side bets: {bets}")
            return text.format(main=bets.main, bets=side_bets(bets))
        case messages.Settled():
            return _how_it_settled(event).format(
                bet=name_of(event.bet), stake=event.stake, gain=event.gain
            )
        case messages.ToppedUp():
            return _("Topped up by the house")
        case messages.Adjusted(reason=reason):
            return _("Adjusted by a moderator: {reason}").format(reason=formats.isolated(reason))
        case Closed():
            return _("Open bets refunded, as a moderator closed the table")
    raise AssertionError(f"{event} moves no chips")


def _how_it_settled(event: messages.Settled) -> str:
    if event.ending == "forfeited":
        return _("{bet}: forfeited {stake} by leaving")
    if event.ending == "refunded":
        return _("{bet}: refunded, as a moderator ended the hand")
    if event.gain > 0:
        return _("{bet}: won {gain}, plus the stake")
    return (
        _("{bet}: lost the stake of {stake}")
        if event.gain
        else _("{bet}: stake back, as neither qualified")
    )
