"""Everyone at a dealer table: their net, their bets and how their hand is going."""

from dealer.rules.state import DealerTable
from dealer.screens import words
from tables.language.current import gettext as _
from tables.rules.game import View
from tables.rules.hand import Hand
from tables.rules.seating.commands import SetPrivate
from tables.rules.seating.state import Seat
from tables.screens import hands, narration
from tables.screens.fragments import Fragment, Screen, fragment
from tables.screens.seats import Plate, Tag, kick_button, plate

# With up to this many players, there is room for an invite button beside them.
FEW = 3


def company(view: View[DealerTable]) -> Fragment:
    seats = view.state.seating.seats
    return fragment(
        "dealer/players",
        seats=tuple(_seat(view, seat) for seat in seats),
        invites=view.seated and len(seats) <= FEW,
    )


def for_the_host(view: View[DealerTable]) -> Screen:
    table, seating = view.state, view.state.seating
    return {
        "sheets": fragment("dealer/host_sheet"),
        "hosting": fragment(
            "dealer/hosting",
            people=tuple(
                (seat.who, kick_button(seating, seat, table.stage)) for seat in seating.seats
            ),
            switch=SetPrivate(not seating.private),
            in_play=table.in_play,
        ),
    }


def _seat(view: View[DealerTable], seat: Seat) -> tuple[Plate, Tag | None]:
    """The seat's plate, and a tag that shows its bets or their outcome."""
    table, own = view.state, view.state.play_of(seat.id)
    tray = hands.tray(own.hand if own else Hand(), seat.who.colour, "mini")
    shown = plate(view, seat, table.stage).but(net=table.nets.get(seat.id, 0), tray=tray)
    if seat.ready:
        bets = Tag(_("Bets {total}").format(total=table.bets_of(seat.id).total))
        return shown.but(tag=Tag(_("Ready"), "good"), style="ready"), bets
    if own is None:
        return shown.but(tag=Tag(_("Watching") if table.in_play else _("Betting"), "quiet")), None
    bets = Tag(_("Bets {total}").format(total=own.bets.total))
    if not own.over:
        return shown.but(tag=Tag(_("Playing"), "now"), style="turn"), bets
    shown = shown.but(tag=Tag(narration.headline(own.hand), "score" if own.hand.score else ""))
    if table.in_play:
        return shown, bets
    return shown.but(style="leads" if own.gain > 0 else ""), words.outcome(
        own.gain, _("Broke even")
    )
