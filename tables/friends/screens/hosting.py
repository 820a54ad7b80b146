"""The host's controls: pausing, ending, and adding or removing players and bots."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext_noop

from tables.friends.rules.commands import PlaceBefore
from tables.friends.rules.ending import ends_at_once
from tables.friends.rules.state import FriendsTable
from tables.language import naming
from tables.language.current import gettext as _
from tables.rules.game import View
from tables.rules.hosting import AddBot, EndGame, Pause
from tables.rules.seating.commands import AddPlayer, NamePlayer, SetPrivate
from tables.rules.seating.state import Seat, Seating, Stage
from tables.screens import controls, seats, words
from tables.screens.fragments import NOTHING, Fragment, Screen, fragment, joined, place_for, printed

BOTS = (
    (AddBot("casual"), gettext_noop("Plays by rules of thumb")),
    (AddBot("sharp"), gettext_noop("Plays against the score to beat")),
    (AddBot("perfect"), gettext_noop("Has solved the whole table")),
)


def regions(table: FriendsTable) -> Screen:
    seating, started = table.seating, table.stage is not Stage.WAITING_ROOM
    may_pause = started and not (seating.solo or seating.paused)
    screen = {
        "game-menu": fragment(
            "friends/host_menu",
            started=started,
            pause=Pause(True) if may_pause else None,
            bots=table.has_dice,
            ending=table.last_round and table.in_play,
            private=_private_switch(seating) if started and not seating.solo else None,
        ),
        "sheets": fragment(
            "friends/host_sheets",
            started=started,
            end=EndGame(),
            bots=table.has_dice,
            adding=seating.solo and started,
            ordering=seating.solo and not started,
        ),
        "ending-outcome": controls.text(
            _("You will all see the standings, and can play again from zero.")
            if ends_at_once(table)
            else _("This round is played out first. Then you will all see the standings.")
        ),
    }
    last = seating.order[-1]
    bots = tuple((command.but(after=last), _(style)) for command, style in BOTS)
    screen["bot-choices"] = fragment("friends/bot_choices", bots=bots)
    screen["company-list"] = _player_list(table)
    if not (seating.solo and started):
        return screen
    new_player = fragment("friends/new_player", add=AddPlayer(after=last))
    return screen | {"new-player-form": new_player} | name_fields(table)


def paused(view: View[FriendsTable]) -> Screen:
    seating = view.state.seating
    host = words.say(
        seating.who(seating.host), view.me, _("<b>You</b> can resume."), _("{name} can resume.")
    )
    # Translators: A button that ends a pause.
    resume = controls.main_button(_("Resume"), Pause(False))
    return {
        "banner": fragment("friends/host_menu#paused", advice=host),
        "clock": NOTHING,
        "action": resume if view.hosting else controls.idle(_("Paused")),
    }


def name_fields(table: FriendsTable) -> Screen:
    """On one phone each name is a region, so that saving one does not disturb typing the next."""
    return {_region(seat): _roster_entry(table, seat) for seat in table.seating.seats}


def _region(seat: Seat) -> str:
    return f"seat-{seat.id}"


def _roster_entry(table: FriendsTable, seat: Seat) -> Fragment:
    seating = table.seating
    shown = naming.name(seat.who)
    rename = NamePlayer(seat.id, "", shown) if seating.solo and not seat.who.bot else None
    return fragment(
        "friends/roster_entry",
        face=seats.face(seat.who),
        name=printed(shown) if rename else seats.name(seat.who),
        number=seating.order.index(seat.id) + 1,
        rename=rename,
        kick=seats.kick_button(seating, seat, table.stage),
    )


def _private_switch(seating: Seating) -> Fragment:
    """For the host's menu during a game. The waiting room has its own switch in its settings."""
    note = _("Not listed under Find a table.")
    return controls.switch(
        # Translators: Said of a table.
        "private",
        _("Private"),
        seating.private,
        SetPrivate(not seating.private),
        note,
    )


def _player_list(table: FriendsTable) -> Fragment:
    may_pause = table.options.race and not table.seating.solo
    note = _("Players can be added and removed between rounds.")
    if may_pause:
        note = _("Players can be added and removed between rounds, or in a pause.")
    entries = (_player_row(table, seat) for seat in table.seating.seats)
    return fragment(
        "friends/host_sheets#company",
        entries=joined(fragment("components/item", inside=entry) for entry in entries),
        note=note if table.stage is Stage.ROUND else "",
    )


def _player_row(table: FriendsTable, seat: Seat) -> Fragment | SafeString:
    """A row of the player list. During one-phone setup it reorders players instead."""
    seating = table.seating
    if not seating.solo:
        return _roster_entry(table, seat)
    if table.stage is not Stage.WAITING_ROOM:
        return place_for(_region(seat))
    place = seating.order.index(seat.id)
    return fragment(
        "friends/order_entry",
        face=seats.face(seat.who),
        name=seats.name(seat.who),
        label=printed(naming.label(seat.who)),
        earlier=PlaceBefore(seat.id, seating.order[place - 1]) if place else None,
    )
