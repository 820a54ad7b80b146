"""Each player's plate in a round: their net or total, and how their hand went."""

from tables.rules.friends.state import FriendsTable, Round, Turn
from tables.rules.game import View
from tables.rules.hand import Hand
from tables.rules.seating.state import Seat
from tables.screens import hands, seats
from tables.screens.fragments import Fragment
from tables.screens.seats import Plate, Tag, plate


def in_playing_order(view: View[FriendsTable], round_: Round) -> tuple[Plate, ...]:
    seating = view.state.seating
    order = seating.round_from(view.state.starter, among=seating.order)
    return tuple(_in_a_round(view, round_, seating.seat(seat)).but(kick=None) for seat in order)


def as_a_ring(view: View[FriendsTable], round_: Round, playing: Turn) -> Fragment:
    """On one phone the table turns, so that whoever holds it sits at the bottom."""
    order = view.state.seating.order
    nearest = playing.seat if view.plays_for(playing.seat) else view.seat.id
    plates = (
        shown.but(place=seats.place(order, shown.who.seat, nearest))
        for shown in in_playing_order(view, round_)
    )
    return seats.ring(tuple(plates))


def as_a_list(view: View[FriendsTable], round_: Round) -> Fragment:
    plates = (with_a_tray(view, shown) for shown in in_playing_order(view, round_))
    return seats.hands(tuple(plates))


def with_total(view: View[FriendsTable], seat: Seat) -> Plate:
    table = view.state
    shown = plate(view, seat, table.stage)
    if table.options.race:
        return shown.but(points=table.points(seat.id))
    return shown.but(net=table.net(seat.id))


def with_a_tray(view: View[FriendsTable], shown: Plate) -> Plate:
    """For a list, in which every row has one."""
    empty = hands.tray(Hand(view.state.options.variant), shown.who.colour, "mini")
    return shown if shown.tray else shown.but(tray=empty)


def result(table: FriendsTable, turn: Turn, round_: Round) -> Tag:
    if turn.lost:
        return Tag("Timed out", "quiet")
    if turn.hand.cooked:
        return Tag("Cooked", "cooked")
    if not turn.score:
        return Tag("No quali")
    if table.options.race:
        return Tag(f"+{turn.score}", "score")
    return Tag(str(turn.score), "score best" if turn.seat in round_.leaders else "score")


def hands_before(turn: Turn, round_: Round) -> int:
    return [other for other in round_.turns if not other.over].index(turn)


def _in_a_round(view: View[FriendsTable], round_: Round, seat: Seat) -> Plate:
    table, shown, turn = view.state, with_total(view, seat), round_.turn(seat.id)
    if turn is None or turn.lost == "left":
        return shown.but(
            tag=shown.tag or Tag("Watching" if table.tied_for_it else "Next round", "quiet")
        )
    if turn.over:
        return shown.but(
            tag=result(table, turn, round_),
            tray=hands.tray(turn.hand, seat.who.colour, "mini"),
            style="leads" if seat.id in round_.leaders and not table.options.race else "",
        )
    match hands_before(turn, round_):
        case 0:
            return shown.but(tag=Tag("Playing", "now"), style="turn")
        case 1:
            return shown.but(tag=Tag("Up next"))
    return shown
