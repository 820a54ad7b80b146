"""A player as they appear in the list of players, in any game."""

from collections.abc import Hashable, Sequence
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext_noop

from tables.language import naming
from tables.language.current import gettext as _
from tables.language.current import per_language
from tables.rules.game import View
from tables.rules.seating.commands import Kick
from tables.rules.seating.membership import why_no_kick
from tables.rules.seating.state import SEATS, Seat, Seating, Stage, Who
from tables.rules.values import Chips, SeatId, Value
from tables.screens.fragments import NOTHING, Fragment, Screen, fragment, joined, place_for, printed
from tables.screens.words import PLAYERS, fill


class Tag(Value, frozen=True):
    text: str
    style: str = ""


GUEST_REMOVED = gettext_noop("Add the same name again, and they have their score back.")
READY_AT = (Stage.WAITING_ROOM, Stage.BETWEEN_ROUNDS)
# A phone fits this many seats around the felt. With more, the `crowd` layout is used.
FEW = 6


class Plate(Value, frozen=True):
    who: Who
    me: bool
    host: bool
    online: bool
    ready: bool
    # Counted to the right from the viewer, who is at the bottom of the felt.
    place: int
    style: str = ""
    net: Chips | None = None
    points: int | None = None
    tag: Tag | None = None
    tray: Fragment | None = None

    def badge(self, note: str = "") -> Fragment:
        """The face and the name plate, which every list of players begins an item with."""
        total = _total(self.net, self.points)
        return _badge(self.who, self.host and not note, self.me, self.online, total, note)


# Cached, because a badge is redrawn at every turn but stays the same for a whole round.
@per_language(4096)
def _badge(
    who: Who, host: bool, me: bool, online: bool, total: SafeString | None, note: str
) -> Fragment:
    return fragment(
        "components/seat",
        face=face(who),
        name=name(who),
        host=host,
        me=me,
        online=online,
        total=total,
        note=note,
    )


@per_language(PLAYERS)
def face(who: Who) -> SafeString:
    return fragment("components/face", who=who).render()


@per_language(PLAYERS)
def name(who: Who) -> SafeString:
    return fragment("components/name", who=who).render()


@per_language(1024)
def _total(net: Chips | None, points: int | None) -> SafeString | None:
    if points is not None:
        return fragment("components/points", points=points).html
    return None if net is None else fragment("components/net", net=net).html


@per_language(1024)
def _tag(text: str, style: str) -> SafeString:
    return fill('<span class="tag {}">{}</span>', style, text)


def room(plates: Sequence[Plate], *, offers_bot: bool = False, size: int = SEATS) -> Fragment:
    """Who is there, and how many seats are free."""
    seats, count = joined(map(_in_a_room, plates)), len(plates)
    return fragment(
        "tables/room", seats=seats, count=count, free=max(size - count, 0), offers_bot=offers_bot
    )


def _in_a_room(shown: Plate) -> Fragment:
    # Translators: A player's status.
    note, style = shown.tag.text if shown.tag else _("Seated"), ""
    if shown.host or shown.ready:
        # Translators: A noun: the player who runs the table.
        note, style = (_("Host"), "leads") if shown.host else (_("Ready"), "ready")
    return fragment("tables/room#room_seat", badge=shown.badge(note), me=shown.me, style=style)


def ring(plates: Sequence[Plate]) -> Fragment:
    """The seats in a ring around the felt."""
    seats = (_item("tables/seats#ring_seat", shown, place=shown.place) for shown in plates)
    return fragment(
        "tables/seats#ring", seats=joined(seats), count=len(plates), crowd=len(plates) > FEW
    )


def hands(plates: Sequence[Plate], *, with_marks: bool = False) -> Fragment:
    """Lists the seats with their trays. `with_marks` adds a place for each of `ready_marks`."""
    seats = (
        _item(
            "tables/seats#hands_seat",
            shown,
            ready=place_for(_mark(shown.who)) if with_marks else "",
        )
        for shown in plates
    )
    return fragment("tables/seats#hands", seats=joined(seats), count=len(plates))


def ready_marks(seating: Seating, stage: Stage) -> Screen:
    """Each mark is its own region, so that a Ready does not resend everyone's hand."""
    return {
        _mark(seat.who): _ready_mark() if _is_ready(seating, seat, stage) else NOTHING
        for seat in seating.seats
    }


def _mark(who: Who) -> str:
    return f"ready-{who.seat}"


def _is_ready(seating: Seating, seat: Seat, stage: Stage) -> bool:
    return seat.ready or bool(seat.who.bot and seating.uses_ready and stage in READY_AT)


def _item(template: str, shown: Plate, **more: Hashable) -> Fragment:
    return fragment(
        template,
        badge=shown.badge(),
        me=shown.me,
        style=shown.style,
        tray=shown.tray or "",
        tag=_tag(shown.tag.text, shown.tag.style) if shown.tag else "",
        **more,
    )


def kick_button(seating: Seating, seat: Seat, stage: Stage) -> Fragment:
    """For the host's list of players. It asks first, unless the player is a bot or has no score."""
    if why_no_kick(seating, seat.id, stage):
        return NOTHING
    warning = _("They lose their seat, and will have to ask to come back.")
    own_guest = seating.holder(seat.id) == seating.host
    if own_guest:
        warning = _(GUEST_REMOVED)
    elif seating.is_guest(seat.id):
        warning = _("They lose their seat, and the player whose phone they share keeps theirs.")
    harmless = seat.who.bot or (own_guest and stage is Stage.WAITING_ROOM)
    return fragment(
        "components/controls#kick",
        kick=Kick(seat.id),
        is_removal=bool(seating.is_guest(seat.id) or seat.who.bot),
        name=printed(naming.label(seat.who)),
        warning="" if harmless else warning,
    )


def place(order: tuple[SeatId, ...], seat: SeatId, nearest: SeatId) -> int:
    return (order.index(seat) - order.index(nearest)) % len(order)


def plate(view: View[Any], seat: Seat, stage: Stage) -> Plate:
    seating = view.state.seating
    return Plate(
        seat.who,
        me=seat.id == view.me,
        host=seat.id == seating.named_host,
        # The page that is being drawn is online, though its socket may not have opened yet.
        online=seat.online or seating.solo or view.plays_for(seat.id),
        ready=_is_ready(seating, seat, stage),
        place=place(seating.order, seat.id, view.seat.id),
        tag=Tag(_("Sitting out"), "quiet") if seat.sitting_out else None,
    )


@per_language()
def _ready_mark() -> Fragment:
    return fragment("tables/room#ready")
