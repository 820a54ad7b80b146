"""The host's controls: pausing, ending, and adding or removing players and bots."""

from tables.friends.rules.commands import PlaceBefore
from tables.friends.rules.ending import why_not_end
from tables.friends.rules.state import FriendsTable
from tables.rules.game import View
from tables.rules.hosting import AddBot, EndGame, Pause
from tables.rules.seating.commands import AddPlayer, NamePlayer, SetPrivate
from tables.rules.seating.state import Seat, Seating, Stage
from tables.screens import controls, seats, words
from tables.screens.fragments import NOTHING, Fragment, Screen, fragment, joined, printed

BOTS = (
    (AddBot("casual"), "Plays by rules of thumb"),
    (AddBot("sharp"), "Plays against the score to beat"),
    (AddBot("perfect"), "Has solved the whole table"),
)


def regions(table: FriendsTable) -> Screen:
    seating, started = table.seating, table.stage is not Stage.WAITING_ROOM
    may_pause = started and not (seating.solo or seating.paused)
    screen = {
        "game-menu": fragment(
            "friends/host_menu",
            started=started,
            pause=Pause(True) if may_pause else None,
            may_end=table.options.race and not why_not_end(table),
            private=_private_switch(seating) if started and not seating.solo else None,
        ),
        "sheets": fragment(
            "friends/host_sheets",
            started=started,
            end=EndGame(),
            adding=seating.solo and started,
            ordering=seating.solo and not started,
        ),
    }
    last = seating.order[-1]
    bots = tuple((command.but(after=last), style) for command, style in BOTS)
    screen["bot-choices"] = fragment("friends/bot_choices", bots=bots)
    if seating.solo and started:
        screen["new-player-form"] = fragment("friends/new_player", add=AddPlayer(after=last))
    return screen | {"company-list": _player_list(table)}


def paused(view: View[FriendsTable]) -> Screen:
    seating = view.state.seating
    host = words.say(seating.who(seating.host), view.me, "can resume.")
    resume = controls.main_button("Resume", Pause(False))
    return {
        "banner": fragment("friends/host_menu#paused", advice=host),
        "clock": NOTHING,
        "action": resume if view.hosting else controls.idle("Paused"),
    }


def roster_entry(table: FriendsTable, seat: Seat, *, editable: bool = False) -> Fragment:
    seating = table.seating
    rename = NamePlayer(seat.id, "") if editable and not seat.who.bot else None
    return fragment(
        "friends/roster_entry",
        face=seats.face(seat.who),
        name=printed(seat.who.name) if rename else seats.name(seat.who),
        number=seating.order.index(seat.id) + 1,
        rename=rename,
        kick=seats.kick_button(seating, seat, table.stage),
    )


def _private_switch(seating: Seating) -> Fragment:
    """For the host's menu during a game. The waiting room has its own switch in its settings."""
    note = "Not listed under Find a table."
    return controls.switch(
        "private", "Private", seating.private, SetPrivate(not seating.private), note
    )


def _player_list(table: FriendsTable) -> Fragment:
    may_pause = table.options.race and not table.seating.solo
    when = "between rounds, or in a pause" if may_pause else "between rounds"
    entries = (_player_row(table, seat) for seat in table.seating.seats)
    return fragment(
        "friends/host_sheets#company",
        entries=joined(fragment("components/item", inside=entry) for entry in entries),
        note=f"Players can be added and removed {when}." if table.stage is Stage.ROUND else "",
    )


def _player_row(table: FriendsTable, seat: Seat) -> Fragment:
    """A row of the player list. During one-phone setup it reorders players instead."""
    seating = table.seating
    if not (seating.solo and table.stage is Stage.WAITING_ROOM):
        return roster_entry(table, seat)
    place = seating.order.index(seat.id)
    return fragment(
        "friends/order_entry",
        face=seats.face(seat.who),
        name=seats.name(seat.who),
        label=printed(seat.who.label),
        earlier=PlaceBefore(seat.id, seating.order[place - 1]) if place else None,
    )
