"""A player as they appear in the list of players, in any game."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString

from tables.rules.game import View
from tables.rules.seating.commands import Kick
from tables.rules.seating.door import why_no_kick
from tables.rules.seating.state import SEATS, Seat, Seating, Stage, Who
from tables.rules.values import Chips, SeatId, Value
from tables.screens.fragments import NOTHING, Fragment, Screen, fragment, joined, place_for, printed
from tables.screens.words import PLAYERS


class Tag(Value, frozen=True):
    text: str
    style: str = ""


SITTING_OUT = Tag("Sitting out", "quiet")
READY = fragment("tables/ready")
READY_AT = (Stage.WAITING_ROOM, Stage.BETWEEN_ROUNDS)


class Plate(Value, frozen=True):
    who: Who
    me: bool
    host: bool
    online: bool
    ready: bool
    kick: Kick | None
    # Counted to the right from the viewer, who is at the bottom of the felt.
    place: int
    style: str = ""
    kick_verb: str = "Kick"
    net: Chips | None = None
    points: int | None = None
    tag: Tag | None = None
    tray: Fragment | None = None

    def badge(self, note: str = "") -> Fragment:
        """The face and the name plate, which every list of players begins an item with."""
        return fragment(
            "components/seat",
            face=face(self.who),
            name=name(self.who),
            kick=self.kick,
            kick_label=self.kick and printed(f"{self.kick_verb} {self.who.label}"),
            me=self.me,
            online=self.online,
            total=_total(self.net, self.points),
            note=note,
        )


@lru_cache(PLAYERS)
def face(who: Who) -> SafeString:
    return fragment("components/face", who=who).render()


@lru_cache(PLAYERS)
def name(who: Who) -> SafeString:
    return fragment("components/name", who=who).render()


@lru_cache(1024)
def _total(net: Chips | None, points: int | None) -> Fragment | None:
    if points is not None:
        return fragment("components/points", points=points)
    return None if net is None else fragment("components/net", net=net)


def room(plates: Sequence[Plate], *, offers_bot: bool = False) -> Fragment:
    """Who is there, and how many seats are free."""
    seats, count = joined(map(_in_a_room, plates)), len(plates)
    return fragment(
        "tables/room", seats=seats, count=count, free=SEATS - count, offers_bot=offers_bot
    )


def _in_a_room(shown: Plate) -> Fragment:
    note, style = shown.tag.text if shown.tag else "Seated", ""
    if shown.host or shown.ready:
        note, style = ("Host", "leads") if shown.host else ("Ready", "ready")
    return fragment("tables/room_seat", badge=shown.badge(note), me=shown.me, style=style)


def ring(plates: Sequence[Plate]) -> Fragment:
    """Round the felt."""
    seats = (_item("tables/ring_seat", shown, place=shown.place) for shown in plates)
    return fragment("tables/ring", seats=joined(seats), count=len(plates))


def hands(plates: Sequence[Plate], *, with_marks: bool = False) -> Fragment:
    """One under another, each with its tray and, if asked, a place for its one of `ready_marks`."""
    seats = (
        _item("tables/hands_seat", shown, ready=place_for(_mark(shown.who)) if with_marks else "")
        for shown in plates
    )
    return fragment("tables/hands", seats=joined(seats), count=len(plates))


def ready_marks(seating: Seating, stage: Stage) -> Screen:
    """Regions of their own, so that a Ready does not send everyone's hand again."""
    return {
        _mark(seat.who): READY if _is_ready(seating, seat, stage) else NOTHING
        for seat in seating.seats
    }


def _mark(who: Who) -> str:
    return f"ready-{who.seat}"


def _is_ready(seating: Seating, seat: Seat, stage: Stage) -> bool:
    return seat.ready or bool(seat.who.bot and not seating.one_phone and stage in READY_AT)


def _item(template: str, shown: Plate, **more: Hashable) -> Fragment:
    return fragment(
        template,
        badge=shown.badge(),
        me=shown.me,
        style=shown.style,
        tray=shown.tray,
        tag=shown.tag,
        **more,
    )


def kick_verb(seating: Seating, seat: Seat) -> str:
    return "Remove" if seating.one_phone or seat.who.bot else "Kick"


def place(order: tuple[SeatId, ...], seat: SeatId, nearest: SeatId) -> int:
    return (order.index(seat) - order.index(nearest)) % len(order)


def plate(view: View[Any], seat: Seat, stage: Stage) -> Plate:
    seating = view.state.seating
    may_kick = view.hosting and not why_no_kick(seating, seat.id, stage)
    return Plate(
        seat.who,
        me=seat.id == view.me,
        host=seat.id == seating.host,
        online=seat.online or seat.id == view.me,
        ready=_is_ready(seating, seat, stage),
        kick=Kick(seat.id) if may_kick else None,
        place=place(seating.order, seat.id, view.seat.id),
        kick_verb=kick_verb(seating, seat),
        tag=SITTING_OUT if seat.sitting_out else None,
    )
