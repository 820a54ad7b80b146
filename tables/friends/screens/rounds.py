"""A round: the players round the felt, what it is played for, and the hand being played."""

from tables.friends.rules.game import is_watching
from tables.friends.rules.state import FriendsTable, Round, Turn
from tables.friends.screens import leaving, players, race, settings, spotlight
from tables.friends.screens.narration import whose_turn
from tables.language.current import gettext as _
from tables.language.current import ngettext
from tables.rules.game import View
from tables.rules.hand import Hand
from tables.rules.seating.state import Who
from tables.screens import controls, frame, hands, lessons, seats, words
from tables.screens.fragments import (
    LAYOUT,
    NOTHING,
    Fragment,
    Screen,
    drawing_cache,
    fragment,
    once_a_move,
)
from tables.screens.invitation import Address


def screen(view: View[FriendsTable], round_: Round, turn: Turn, address: Address) -> Screen:
    return _layout_regions(view) | {"bar": bar(view, address)} | new_hand(view, round_, turn)


def without_a_seat(view: View[FriendsTable], round_: Round, turn: Turn) -> Screen:
    return _layout_regions(view) | felt(view, round_, turn) | {"action": NOTHING, "react": NOTHING}


def _layout_regions(view: View[FriendsTable]) -> Screen:
    table = view.state
    return {LAYOUT: layout(view)} | ({"sheet": race.sheet(table)} if table.options.race else {})


def layout(view: View[FriendsTable]) -> Fragment:
    options = view.state.options
    rules = settings.on_the_felt(options)
    return fragment("friends/round", race=options.race, rules=rules, shield=view.seated)


def new_hand(view: View[FriendsTable], round_: Round, turn: Turn) -> Screen:
    """The regions that change when the turn passes."""
    table = view.state
    reacts = not table.seating.solo
    return felt(view, round_, turn) | {
        "action": _action(view, round_, turn),
        "react": frame.react(is_watching(table, view.me)) if reacts else NOTHING,
    }


def same_hand(view: View[FriendsTable], round_: Round, turn: Turn) -> Screen:
    """The regions that change at a roll or a keep."""
    drawn = _hand_in_play(view, round_, turn)
    return drawn | {"action": _action(view, round_, turn)} if view.plays_for(turn.seat) else drawn


def felt(view: View[FriendsTable], round_: Round, turn: Turn) -> Screen:
    return {
        "spotlight": spotlight.over_the_felt(view, round_, turn),
        "players": players.as_a_ring(view, round_, turn),
        "stakes": stakes(view, round_, turn),
    } | _hand_in_play(view, round_, turn)


def stakes(view: View[FriendsTable], round_: Round, turn: Turn) -> Fragment:
    return race.stakes(view.state, turn) if view.state.options.race else _pot(view, round_)


def on_the_big_screen(view: View[FriendsTable], round_: Round, turn: Turn) -> Screen:
    table, who = view.state, view.state.seating.who(turn.seat)
    return {
        LAYOUT: fragment("friends/tv/round"),
        "leader": spotlight.leader(view, round_) if table.options.race else NOTHING,
        "rolling": fragment("friends/tv/round#roller", face=seats.face(who), name=seats.name(who)),
        "stakes": stakes(view, round_, turn),
        "players": players.as_a_list(view, round_),
    } | _hand_in_play(view, round_, turn)


def _hand_in_play(view: View[FriendsTable], round_: Round, turn: Turn) -> Screen:
    if view.plays_for(turn.seat) or view.state.seating.paused or _missed_the_lesson(view, round_):
        return _draw_hand(view, round_, turn)
    return _hand_for_onlookers(view.state, round_, turn)


def _missed_the_lesson(view: View[FriendsTable], round_: Round) -> bool:
    """Whether the viewer is a newcomer who sat down in mid-round, and so saw no waiting room."""
    return view.seated and view.seat.newcomer_for > 0 and not round_.last_turn(view.seat.id)


@once_a_move
def _hand_for_onlookers(table: FriendsTable, round_: Round, turn: Turn) -> Screen:
    return _draw_hand(View(table, None), round_, turn)


def _draw_hand(view: View[FriendsTable], round_: Round, turn: Turn) -> Screen:
    table, who, mine = view.state, view.state.seating.who(turn.seat), view.plays_for(turn.seat)
    timed = not (who.bot or table.seating.paused)
    return {
        "dice": hands.dice(turn.hand, who.colour, mine=mine),
        "prompt": _prompt(view, round_, who, turn.hand),
        "tray": hands.tray(turn.hand, who.colour, "live"),
        "clock": controls.clock(round_.move_by if timed else None, table.seating.away_after),
    }


def _action(view: View[FriendsTable], round_: Round, turn: Turn) -> Fragment:
    if view.plays_for(turn.seat):
        return hands.action(turn.hand, view.state.round_id, turn.seat)
    return _while_waiting(view, round_)


def hand_over(view: View[FriendsTable], round_: Round, turn: Turn, address: Address) -> Screen:
    """Before a first roll, on a phone that several people share."""
    table = view.state
    return {
        LAYOUT: fragment("friends/hand_over", race=table.options.race),
        "bar": bar(view, address),
        "result": fragment(
            "friends/next_up",
            who=table.seating.who(turn.seat),
            task=race.task(table, turn) if table.options.race else _task(table, round_),
        ),
        "players": players.as_a_list(view, round_),
        "clock": controls.clock(round_.move_by, table.seating.away_after),
        "action": hands.action(turn.hand, table.round_id, turn.seat),
    } | ({"sheet": race.sheet(table)} if table.options.race else {})


def bar(view: View[FriendsTable], address: Address) -> Fragment:
    table = view.state
    on_one_phone = _("One phone") if table.has_dice else _("Real dice")
    where = on_one_phone if table.seating.solo else words.table_name(address.code)
    subtitle = words.fill("{} · {}", where, settings.in_words(table.options)[0])
    return frame.bar(settings.round_title(table), subtitle, warning=leaving.cost(view))


def _pot(view: View[FriendsTable], round_: Round) -> Fragment:
    leaders = round_.leaders
    return fragment(
        "friends/stakes",
        pot=view.state.pot,
        carried=view.state.carried,
        rolling_off=view.state.rolling_off,
        to_beat=round_.to_beat,
        leader=words.plain_name(view.state.seating.who(leaders[0])) if leaders else None,
        tied=len(leaders) > 1 and settings.if_it_stays_tied(view.state.options),
        mine=leaders == (view.me,),
    )


def _task(table: FriendsTable, round_: Round) -> str:
    if not round_.leaders:
        return words.fill(_("Set the score to beat, for a pot of <b>{pot}</b>."), pot=table.pot)
    leaders = words.names([table.seating.who(seat) for seat in round_.leaders])
    task = _("Beat <strong>{score}</strong>, set by {names}, for a pot of <b>{pot}</b>.")
    return words.fill(task, score=round_.to_beat, names=leaders, pot=table.pot)


def _prompt(view: View[FriendsTable], round_: Round, who: Who, hand: Hand) -> Fragment:
    if view.state.seating.paused:
        text = (
            _("<b>Paused</b> on your turn.")
            if who.seat == view.me
            else _("<b>Paused</b> on {name}’s turn.")
        )
        return controls.text(words.fill(text, name=words.plain_name(who)))
    if not view.plays_for(who.seat):
        if _missed_the_lesson(view, round_):
            first, second = hand.variant.qualifiers
            text = _(
                "{name} is playing. A hand needs a {first} and a {second}, and the other four "
                "dice score."
            )
            return controls.text(words.fill(text, name=words.name(who), first=first, second=second))
        online = view.state.seating.solo or view.state.seating.seat(who.seat).online
        return _waiting_for(who, hand) if online else _offline(who)
    is_new = view.state.seating.seat(who.seat).newcomer_for > 0
    told = lessons.what_the_dice_mean(hand) if is_new else hands.instruction(hand)
    if is_new and hand.step:
        return controls.text(told)
    return controls.text(words.sentences(whose_turn(who, view.me), told))


@drawing_cache
def _waiting_for(who: Who, hand: Hand) -> Fragment:
    if hand.covered:
        text = _("Waiting for {name} to call top or bottom.")
    else:
        text = _("Waiting for {name} to keep.") if hand.roll else _("Waiting for {name} to roll.")
    return controls.text(words.fill(text, name=words.name(who)))


def _offline(who: Who) -> Fragment:
    text = _("{name} is <strong>offline</strong>. When the clock runs out, play goes on.")
    return controls.text(controls.alarming(text, name=words.name(who)))


def _while_waiting(view: View[FriendsTable], round_: Round) -> Fragment:
    table, turn = view.state, round_.turn(view.me)
    if back := controls.come_back(table.seating, view.seat):
        return back
    if view.held != (view.me,):
        return controls.idle(_until_this_phone(view, round_))
    if turn is None and round_.last_turn(view.me):
        return controls.idle(_("Those tied roll off"))
    if turn is None or turn.lost == "left":
        return controls.idle(
            _("The leaders play on") if table.tied_for_it else _("You play next round")
        )
    if turn.over:
        return controls.idle(
            _("You scored {score}").format(score=turn.score)
            if turn.score
            else _("Your hand is over")
        )
    before = players.hands_before(turn, round_)
    text = ngettext("{count} hand until yours", "{count} hands until yours", before)
    return controls.idle(_("You are up next") if before == 1 else text.format(count=before))


def _until_this_phone(view: View[FriendsTable], round_: Round) -> str:
    ours = [turn for turn in round_.turns if not turn.over and view.plays_for(turn.seat)]
    if not ours:
        return _("The others are playing")
    before = players.hands_before(ours[0], round_)
    text = ngettext("{count} hand until this phone", "{count} hands until this phone", before)
    return _("This phone is up next") if before == 1 else text.format(count=before)
