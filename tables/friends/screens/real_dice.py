"""A round with real dice: who is rolling, and a keypad for what they scored."""

from tables.friends.rules.commands import EnterScore, Start, Undo
from tables.friends.rules.real_dice import can_be_cooked
from tables.friends.rules.state import FriendsTable, Round, Turn
from tables.friends.screens import players, race, rounds, settings
from tables.language.current import gettext as _
from tables.rules.game import View
from tables.rules.hand import NO_QUALI, PERFECT, SCORES
from tables.screens import seats, words
from tables.screens.fragments import LAYOUT, Fragment, Screen, fragment
from tables.screens.invitation import Address


def screen(view: View[FriendsTable], round_: Round, turn: Turn, address: Address) -> Screen:
    table = view.state
    rules = settings.on_the_felt(table.options)
    return {
        LAYOUT: fragment("friends/real_dice/round", race=table.options.race, rules=rules),
        "bar": rounds.bar(view, address),
        **felt(view, round_, turn),
        "keypad": _keypad(table, round_, turn),
    } | ({"sheet": race.sheet(table)} if table.options.race else {})


def on_the_big_screen(view: View[FriendsTable], round_: Round, turn: Turn) -> Screen:
    listed = {"players": players.as_a_list(view, round_)}
    return {LAYOUT: fragment("friends/real_dice/tv")} | felt(view, round_, turn) | listed


def felt(view: View[FriendsTable], round_: Round, turn: Turn) -> Screen:
    who = view.state.seating.who
    after = [who(other.seat) for other in round_.turns if not other.over][1:2]
    return {
        "rolling": fragment(
            "friends/real_dice/rolling",
            face=seats.face(who(turn.seat)),
            name=seats.name(who(turn.seat)),
            then=words.names(after),
            last=last_entry(view.state),
        ),
        "players": fragment(
            "friends/real_dice/order",
            seats=tuple(
                (seats.face(shown.who), seats.name(shown.who), shown)
                for shown in players.in_playing_order(view, round_)
            ),
        ),
        "stakes": rounds.stakes(view, round_, turn),
    }


def undo_button(table: FriendsTable) -> Fragment:
    return fragment(
        "friends/real_dice/round#undo", undo=Undo(table.entry) if table.checkpoints else None
    )


def who_starts(table: FriendsTable) -> Screen:
    """Start game asks who begins. The list is a region of its own, so a new name closes nothing."""
    choices = tuple(
        (seats.face(seat.who), seats.name(seat.who), Start(seat.id)) for seat in table.seating.seats
    )
    return {
        "action": fragment("friends/real_dice/who_starts"),
        "starters": fragment("friends/real_dice/who_starts#starters", choices=choices),
    }


def last_entry(table: FriendsTable) -> str:
    """Shown so that a mistake is noticed while it can be undone."""
    if (turn := table.entered) is None:
        return ""
    text = _("{name} scored <b>{score}</b>.")
    if not turn.score:
        text = _("{name} was cooked.") if turn.hand.cooked else _("{name} had a no quali.")
    return words.fill(text, name=words.name(table.seating.who(turn.seat)), score=turn.score)


def _keypad(table: FriendsTable, round_: Round, turn: Turn) -> Fragment:
    to_beat = race.to_go(table, turn) - 1 if table.options.race else round_.to_beat

    def meaning(score: int) -> str:
        if table.options.race:
            return ("leads" if table.options.equal_turns else "wins") if score > to_beat else ""
        return "" if not to_beat or score < to_beat else "ties" if score == to_beat else "leads"

    return fragment(
        "friends/real_dice/keypad",
        name=words.plain_name(table.seating.who(turn.seat)),
        keys=tuple((EnterScore(table.entry, score), meaning(score)) for score in SCORES),
        perfect=PERFECT,
        perfect_dice=(*table.options.variant.qualifiers, 6, 6, 6, 6),
        undo=undo_button(table),
        typed=EnterScore(table.entry, ""),
        no_quali=EnterScore(table.entry, NO_QUALI),
        cooked=EnterScore(table.entry, "cooked") if can_be_cooked(table, round_) else None,
    )
