"""Each player's plate in a round: their net or total, and how their hand went."""

from collections.abc import Callable
from functools import partial

from tables.friends.rules.state import FriendsTable, Round, Turn
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.rules.game import View
from tables.rules.hand import Hand
from tables.rules.seating.state import Seat, Who
from tables.rules.values import SeatId
from tables.screens import hands, seats
from tables.screens.fragments import Fragment, once_a_move
from tables.screens.seats import Plate, Tag, plate


def in_playing_order(view: View[FriendsTable], round_: Round) -> list[Plate]:
    return with_own(view, _for_onlookers(view.state, round_), partial(_marked, view, round_))


def with_own(
    view: View[FriendsTable], plates: list[Plate], draw: Callable[[Seat], Plate]
) -> list[Plate]:
    """Draws the viewer's own plates afresh. The rest are the same for everyone."""
    seat, own = view.state.seating.seat, view.held
    return [draw(seat(shown.who.seat)) if shown.who.seat in own else shown for shown in plates]


@once_a_move
def _for_onlookers(table: FriendsTable, round_: Round) -> list[Plate]:
    seating, view = table.seating, View(table, None)
    order = seating.round_from(table.starter, among=seating.order)
    return [_marked(view, round_, seating.seat(seat)) for seat in order]


def _marked(view: View[FriendsTable], round_: Round, seat: Seat) -> Plate:
    shown, (_best, leaders) = _in_a_round(view, round_, seat), lead(view.state, round_)
    return shown.but(style=f"{shown.style} leads") if seat.id in leaders else shown


def as_a_ring(view: View[FriendsTable], round_: Round, playing: Turn) -> Fragment:
    """On a shared phone the ring rotates, so that the current player sits at the bottom."""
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
    """Add an empty tray if the plate has none, because every row of a list shows one."""
    empty = mini_tray(view.state, Hand(view.state.options.variant), shown.who)
    return shown if shown.tray else shown.but(tray=empty)


def mini_tray(table: FriendsTable, hand: Hand, who: Who) -> Fragment | None:
    return hands.tray(hand, who.colour, "mini") if table.has_dice else None


def lead(table: FriendsTable, round_: Round) -> tuple[int, tuple[SeatId, ...]]:
    """The best score of the round, or the best total of a race, and who has it."""
    return _race_lead(table) if table.options.race else (round_.to_beat, round_.leaders)


@once_a_move
def _race_lead(table: FriendsTable) -> tuple[int, tuple[SeatId, ...]]:
    points = {seat: table.points(seat) for seat in table.seating.order}
    best = max(points.values())
    return best, tuple(seat for seat in points if best and points[seat] == best)


def result(table: FriendsTable, turn: Turn, round_: Round) -> Tag:
    if turn.lost:
        return Tag(_("Timed out"), "quiet")
    if turn in round_.out and turn.score:
        return Tag(
            pgettext("beaten, with this score", "Out on {score}").format(score=turn.score), "quiet"
        )
    if turn.hand.cooked:
        return Tag(_("Cooked"), "cooked")
    if not turn.score:
        return Tag(_("No quali"))
    if table.options.race:
        return Tag(formats.signed(turn.score), "score")
    return Tag(str(turn.score), "score best" if turn.seat in round_.leaders else "score")


def hands_before(turn: Turn, round_: Round) -> int:
    return [other for other in round_.turns if not other.over].index(turn)


def _in_a_round(view: View[FriendsTable], round_: Round, seat: Seat) -> Plate:
    table, shown, turn = view.state, with_total(view, seat), round_.last_turn(seat.id)
    if turn is None or turn.lost == "left":
        return shown.but(
            # Translators: A player's status.
            tag=shown.tag
            or Tag(
                _("Watching")
                if table.tied_for_it
                else pgettext("a player who joins then", "Next round"),
                "quiet",
            ),
            style="done",
        )
    if turn.over:
        return shown.but(
            tag=result(table, turn, round_),
            tray=mini_tray(table, turn.hand, seat.who),
            style="done" if table.options.race or seat.id in round_.leaders else "out",
        )
    match hands_before(turn, round_):
        case 0:
            # Translators: A player's status.
            tag = Tag(_("Playing"), "now") if shown.online else Tag(_("Offline"), "cooked")
            return shown.but(tag=tag, style="turn")
        case 1:
            return shown.but(tag=Tag(_("Up next")), style="next")
    return shown
