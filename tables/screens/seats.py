"""A player as they appear in the list of players, in any game."""

from typing import Any

from tables.rules.game import View
from tables.rules.seating.commands import Kick
from tables.rules.seating.door import why_no_kick
from tables.rules.seating.state import Seat, Seating, Stage, Who
from tables.rules.values import Chips, Value
from tables.screens.fragments import Fragment


class Tag(Value, frozen=True):
    text: str
    style: str = ""


SITTING_OUT = Tag("Sitting out", "quiet")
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


def kick_verb(seating: Seating, seat: Seat) -> str:
    return "Remove" if seating.one_phone or seat.who.bot else "Kick"


def plate(view: View[Any], seat: Seat, stage: Stage) -> Plate:
    seating = view.state.seating
    order = seating.order
    may_kick = view.hosting and not why_no_kick(seating, seat.id, stage)
    return Plate(
        seat.who,
        me=seat.id == view.me,
        host=seat.id == seating.host,
        online=seat.online or seat.id == view.me,
        ready=seat.ready or bool(seat.who.bot and not seating.one_phone and stage in READY_AT),
        kick=Kick(seat.id) if may_kick else None,
        place=(order.index(seat.id) - order.index(view.seat.id)) % len(order),
        kick_verb=kick_verb(seating, seat),
        tag=SITTING_OUT if seat.sitting_out else None,
    )
