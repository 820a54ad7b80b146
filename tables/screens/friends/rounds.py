"""A round: the players round the felt, what it is played for, and the hand being played."""

from tables.rules.codes import spaced
from tables.rules.friends.game import is_watching
from tables.rules.friends.state import FriendsTable, Round, Turn
from tables.rules.game import View
from tables.rules.hand import Hand
from tables.rules.seating.state import Who
from tables.screens import controls, frame, hands, words
from tables.screens.fragments import LAYOUT, NOTHING, Fragment, Screen, fragment, printed, shared
from tables.screens.friends import players, race, settings
from tables.screens.invitation import Address

LEAVING = "Your ante stays in the pot, and you cannot win it."
LEAVING_A_RACE = "Your total is kept, but you will have to ask to come back."
CLOSING = "This ends the game for everyone. To come back to it later, just close the page."


def screen(view: View[FriendsTable], round_: Round, turn: Turn, address: Address) -> Screen:
    table = view.state
    return {
        LAYOUT: fragment("tables/friends/round", race=table.options.race),
        "bar": bar(view, address),
        **new_hand(view, round_, turn),
    } | ({"sheet": race.sheet(table)} if table.options.race else {})


def new_hand(view: View[FriendsTable], round_: Round, turn: Turn) -> Screen:
    """The regions that change when the turn passes."""
    table = view.state
    reacts = not table.seating.one_phone
    return felt(view, round_, turn) | {
        "action": _action(view, round_, turn),
        "react": frame.react(is_watching(table, view.me)) if reacts else NOTHING,
    }


def same_hand(view: View[FriendsTable], round_: Round, turn: Turn) -> Screen:
    """The regions that change at a roll or a keep."""
    drawn = _hand_in_play(view, round_, turn)
    return drawn | {"action": _action(view, round_, turn)} if view.plays_for(turn.seat) else drawn


def felt(view: View[FriendsTable], round_: Round, turn: Turn) -> Screen:
    table = view.state
    return {
        "players": players.as_a_ring(view, round_, turn),
        "stakes": race.stakes(table, turn) if table.options.race else _pot(view, round_),
    } | _hand_in_play(view, round_, turn)


def _hand_in_play(view: View[FriendsTable], round_: Round, turn: Turn) -> Screen:
    table, who, mine = view.state, view.state.seating.who(turn.seat), view.plays_for(turn.seat)
    timed = not (who.bot or table.seating.paused)
    return {
        "dice": hands.dice(turn.hand, who.colour, mine=mine),
        "prompt": _prompt(view, who, turn.hand),
        "tray": hands.tray(turn.hand, who.colour, "live"),
        "clock": controls.clock(round_.move_by if timed else None, table.seating.away_after),
    }


def _action(view: View[FriendsTable], round_: Round, turn: Turn) -> Fragment:
    if view.plays_for(turn.seat):
        return hands.action(turn.hand, view.state.round_id, turn.seat)
    return _while_waiting(view, round_, turn)


def hand_over(view: View[FriendsTable], round_: Round, turn: Turn, address: Address) -> Screen:
    """On one phone, before a person's first roll."""
    table = view.state
    return {
        LAYOUT: fragment("tables/friends/hand_over", race=table.options.race),
        "bar": bar(view, address),
        "result": fragment(
            "tables/friends/next_up",
            who=table.seating.who(turn.seat),
            task=race.task(table, turn) if table.options.race else _task(table, round_),
        ),
        "players": players.as_a_list(view, round_),
        "action": hands.action(turn.hand, table.round_id, turn.seat),
    } | ({"sheet": race.sheet(table)} if table.options.race else {})


def bar(view: View[FriendsTable], address: Address) -> Fragment:
    table = view.state
    where = "One phone" if table.seating.one_phone else f"Table {spaced(address.code)}"
    subtitle = f"{where} · {settings.in_words(table.options)[0]}"
    return frame.bar(f"Round {table.round_number}", subtitle, warning=_cost_of_leaving(view))


def _cost_of_leaving(view: View[FriendsTable]) -> str:
    table = view.state
    if table.seating.one_phone:
        return CLOSING
    if table.options.race:
        return LEAVING_A_RACE
    return LEAVING if isinstance(table.phase, Round) and view.me in table.phase.still_in else ""


def _pot(view: View[FriendsTable], round_: Round) -> Fragment:
    leaders = round_.leaders
    return fragment(
        "tables/friends/stakes",
        pot=view.state.pot,
        to_beat=round_.to_beat,
        leader=printed(view.state.seating.who(leaders[0]).label) if leaders else None,
        tied=len(leaders) > 1,
        mine=leaders == (view.me,),
    )


def _task(table: FriendsTable, round_: Round) -> str:
    if not round_.leaders:
        return words.fill("Set the score to beat, for a pot of <b>{}</b>.", table.pot)
    leaders = words.names([table.seating.who(seat) for seat in round_.leaders], None)
    task = "Beat <strong>{}</strong>, set by {}, for a pot of <b>{}</b>."
    return words.fill(task, round_.to_beat, leaders, table.pot)


def _prompt(view: View[FriendsTable], who: Who, hand: Hand) -> Fragment:
    if view.state.seating.paused:
        return controls.text(words.fill("<b>Paused</b> on {} turn.", words.whose(who, view.me)))
    if not view.plays_for(who.seat):
        return _waiting_for(who, hand)
    whose = words.whose(who, view.me, "Your")
    return controls.text(words.fill("<b>{} turn.</b> {}", whose, hands.instruction(hand)))


@shared
def _waiting_for(who: Who, hand: Hand) -> Fragment:
    doing = "call top or bottom" if hand.covered else "keep" if hand.roll else "roll"
    return controls.text(words.fill("Waiting for {} to {}.", words.name(who, None), doing))


def _while_waiting(view: View[FriendsTable], round_: Round, playing: Turn) -> Fragment:
    table, turn = view.state, round_.turn(view.me)
    if view.seat.sitting_out:
        return controls.COME_BACK
    if view.holds_the_phone:
        return controls.idle(f"{table.seating.who(playing.seat).label} is playing")
    if turn is None or turn.lost == "left":
        return controls.idle("The leaders play on" if table.tied_for_it else "You play next round")
    if turn.over:
        return controls.idle(f"You scored {turn.score}" if turn.score else "Your hand is over")
    before = players.hands_before(turn, round_)
    return controls.idle("You are up next" if before == 1 else f"{before} hands until yours")
