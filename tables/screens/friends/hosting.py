"""What a host has besides the felt: pausing, ending, and adding or removing players and bots."""

from tables.rules.friends.commands import AddBot, AddPlayer, EndGame, NamePlayer, Pause
from tables.rules.friends.ending import why_not_end
from tables.rules.friends.state import FriendsTable
from tables.rules.game import View
from tables.rules.seating.commands import Kick
from tables.rules.seating.door import why_no_kick
from tables.rules.seating.state import Seat, Stage
from tables.screens import controls, seats, words
from tables.screens.fragments import NOTHING, Fragment, Screen, fragment, joined, printed

BOTS = (
    (AddBot("casual"), "Plays by rules of thumb"),
    (AddBot("sharp"), "Plays against the score to beat"),
    (AddBot("perfect"), "Has solved the whole table"),
)


def regions(table: FriendsTable) -> Screen:
    seating, started = table.seating, table.stage is not Stage.WAITING_ROOM
    may_pause = started and not (seating.one_phone or seating.paused)
    screen = {
        "game-menu": fragment(
            "tables/friends/host_menu",
            started=started,
            pause=Pause(True) if may_pause else None,
            may_end=table.options.race and not why_not_end(table),
        ),
        "sheets": fragment(
            "tables/friends/host_sheets",
            started=started,
            bots=BOTS,
            end=EndGame(),
            add=AddPlayer() if seating.one_phone else None,
        ),
    }
    return screen | {"company-list": _company(table)} if started else screen


def paused(view: View[FriendsTable]) -> Screen:
    seating = view.state.seating
    host = words.say(seating.who(seating.host), view.me, "can resume.")
    resume = controls.main_button("Resume", Pause(False))
    return {
        "banner": fragment("tables/friends/paused", advice=host),
        "clock": NOTHING,
        "action": resume if view.hosting else controls.idle("Paused"),
    }


def roster_entry(table: FriendsTable, seat: Seat, *, editable: bool = False) -> Fragment:
    seating = table.seating
    rename = NamePlayer(seat.id, "") if editable and not seat.who.bot else None
    return fragment(
        "tables/friends/roster_entry",
        face=seats.face(seat.who),
        name=printed(seat.who.name) if rename else seats.name(seat.who),
        number=seating.order.index(seat.id) + 1,
        rename=rename,
        kick=None if why_no_kick(seating, seat.id, table.stage) else Kick(seat.id),
        kick_label=printed(f"{seats.kick_verb(seating, seat)} {seat.who.label}"),
    )


def _company(table: FriendsTable) -> Fragment:
    may_pause = table.options.race and not table.seating.one_phone
    when = "between rounds, or in a pause" if may_pause else "between rounds"
    entries = (roster_entry(table, seat) for seat in table.seating.seats)
    return fragment(
        "tables/friends/company",
        entries=joined(fragment("components/item", inside=entry) for entry in entries),
        note=f"Players can be added and removed {when}." if table.stage is Stage.ROUND else "",
    )
