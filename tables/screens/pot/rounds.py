"""A round: the players round the felt, the pot, and the hand being played."""

from django.utils.html import format_html

from tables.rules.codes import spaced
from tables.rules.game import View
from tables.rules.pot.game import why_not_react
from tables.rules.pot.state import PotTable, Round, Turn
from tables.rules.seating.commands import EMOJI, React
from tables.rules.seating.readiness import AWAY_AFTER
from tables.rules.seating.state import Seat
from tables.screens import controls, frame, hands, words
from tables.screens.fragments import LAYOUT, Fragment, Screen, fragment
from tables.screens.invitation import Address
from tables.screens.seats import Plate, Tag, plate

LEAVING = "Your ante stays in the pot, and you cannot win it."
REACTIONS = tuple(React(emoji) for emoji in EMOJI)


def screen(view: View[PotTable], round_: Round, address: Address) -> Screen:
    table, seating, turn = view.state, view.state.seating, round_.current
    assert turn is not None, "a round without a hand to play has ended"
    who, mine = seating.who(turn.seat), turn.seat == view.me
    order = seating.round_from(table.starter, among=seating.order)
    return {
        LAYOUT: fragment("tables/pot/round", reactions=REACTIONS),
        "bar": bar(table, round_, address, LEAVING if view.me in round_.still_in else ""),
        "players": fragment(
            "tables/ring", plates=tuple(_plate(view, round_, seating.seat(seat)) for seat in order)
        ),
        "stakes": fragment(
            "tables/pot/stakes",
            pot=table.pot,
            to_beat=round_.to_beat,
            leader=seating.who(round_.leaders[0]) if round_.leaders else None,
            tied=len(round_.leaders) > 1,
            mine=round_.leaders == (view.me,),
        ),
        "dice": hands.dice(turn.hand, who.colour, mine=mine),
        "prompt": controls.text(_prompt(view, turn)),
        "tray": hands.tray(turn.hand, who.colour, "live"),
        "clock": controls.clock(round_.move_by, AWAY_AFTER),
        "action": hands.action(turn.hand, table.round_id, turn.seat)
        if mine
        else _while_waiting(view, round_),
        "react": fragment("tables/react", allowed=not why_not_react(table, view.me)),
    }


def bar(table: PotTable, round_: Round, address: Address, warning: str = "") -> Fragment:
    subtitle = f"Table {spaced(address.code)} · Ante {table.options.ante}"
    return frame.bar(f"Round {round_.number}", subtitle, warning=warning)


def result(turn: Turn, round_: Round) -> Tag:
    """How a hand ended."""
    if turn.lost:
        return Tag("Timed out", "quiet")
    if turn.hand.cooked:
        return Tag("Cooked", "cooked")
    if not turn.score:
        return Tag("No quali")
    return Tag(str(turn.score), "score best" if turn.seat in round_.leaders else "score")


def _plate(view: View[PotTable], round_: Round, seat: Seat) -> Plate:
    shown = plate(view, seat, round_.stage).but(net=view.state.net(seat.id))
    turn = round_.turn(seat.id)
    if turn is None or turn.lost == "left":
        return shown.but(tag=shown.tag or Tag("Next round", "quiet"))
    if turn.over:
        tray = hands.tray(turn.hand, seat.who.colour, "mini")
        style = "leads" if seat.id in round_.leaders else ""
        return shown.but(tag=result(turn, round_), tray=tray, style=style)
    match _hands_before(turn, round_):
        case 0:
            return shown.but(tag=Tag("Playing", "now"), style="turn")
        case 1:
            return shown.but(tag=Tag("Up next"))
    return shown


def _hands_before(turn: Turn, round_: Round) -> int:
    return [other for other in round_.turns if not other.over].index(turn)


def _prompt(view: View[PotTable], turn: Turn) -> str:
    if turn.seat == view.me:
        return format_html("<b>Your turn.</b> {}", hands.instruction(turn.hand))
    doing = "call top or bottom" if turn.hand.covered else "keep" if turn.hand.roll else "roll"
    who = words.name(view.state.seating.who(turn.seat), view.me)
    return format_html("Waiting for {} to {}.", who, doing)


def _while_waiting(view: View[PotTable], round_: Round) -> Fragment:
    if view.seat.sitting_out:
        return controls.COME_BACK
    turn = round_.turn(view.me)
    if turn is None or turn.lost == "left":
        news = "You play next round"
    elif turn.over:
        news = f"You scored {turn.score}" if turn.score else "Your hand is over"
    else:
        before = _hands_before(turn, round_)
        news = "You are up next" if before == 1 else f"{before} hands until yours"
    return fragment("components/idle", text=news)
