"""What every table's page has whatever its game, and the door for those without a seat."""

from typing import Any

from tables.rules.codes import spaced
from tables.rules.deals import Deals
from tables.rules.game import View
from tables.rules.seating import door
from tables.rules.seating.commands import EMOJI, Answer, React, Withdraw
from tables.rules.seating.state import SEATS, Absence, Seating
from tables.rules.values import SeatId
from tables.screens import colours, controls, words
from tables.screens.fragments import LAYOUT, NOTHING, Fragment, Screen, fragment, printed
from tables.screens.invitation import Address, Description, invitation
from tables.screens.seats import plate, room

TURNED_AWAY: dict[Absence, str] = {
    "kicked": "The host removed you from this table.",
    "removed": "A moderator removed you from this table.",
    "turned down": "The host turned your request down.",
    "lapsed": "Nobody answered your request in time.",
}
# The regions of the page itself. A game may fill the first three.
EMPTY = dict.fromkeys(
    (
        *("banner", "game-menu", "sheets"),
        *("knock", "requests", "menu-items", "my-dice", "promise", "promise-in-full"),
    ),
    NOTHING,
)
REACTIONS = tuple(React(emoji) for emoji in EMOJI)


def react(allowed: bool) -> Fragment:
    return fragment("tables/react", allowed=allowed, reactions=REACTIONS)


def bar(title: str, subtitle: str, *, seated: bool = True, warning: str = "") -> Fragment:
    """With a warning, the arrow asks before it leaves."""
    title, subtitle = printed(title), printed(subtitle)
    return fragment("tables/bar", title=title, subtitle=subtitle, seated=seated, warning=warning)


def around(screen: Screen, view: View[Any], address: Address) -> Screen:
    seating: Seating = view.state.seating
    deals: Deals = view.state.deals
    me, asked = view.seat.who, view.hosting and seating.requests
    taken = {seat.who.colour for seat in seating.seats} - {me.colour}
    sealed = printed(deals.coming.hash)
    frame = {
        "requests": _request(seating) if asked else NOTHING,
        "menu-items": NOTHING
        if seating.solo
        else fragment("tables/menu", **invitation(address), name=printed(me.name)),
        "promise": fragment(
            "tables/promise",
            round=printed(deals.coming.round),
            hash=sealed,
            glimpse=printed(sealed[:12]),
            finished=printed(deals.open[0].round - 1),
        ),
        "promise-in-full": fragment("tables/promise_in_full", hash=sealed),
    }
    if not seating.one_phone:
        frame |= colours.at_a_table(me.colour, taken)
    return EMPTY | screen | frame


def outside(view: View[Any], description: Description, address: Address) -> Screen:
    seating: Seating = view.state.seating
    title = f"Table {spaced(address.code)}"
    review = NOTHING
    if description.review and view.state.round_id and view.me in seating.have_sat:
        review = fragment("tables/night/way_back", code=address.code, words=description.review)
    if seating.closed or seating.solo:
        screen = {LAYOUT: shut_out(seating, review), "bar": bar(title, "", seated=False)}
    else:
        plates = tuple(plate(view, seat, description.stage) for seat in seating.seats)
        subtitle = f"{description.progress} · {len(plates)} of {SEATS} seats"
        screen = {
            LAYOUT: fragment("tables/door", review=review),
            "bar": bar(title, subtitle, seated=False),
            "stakes": fragment("tables/stakes", stakes=description.stakes),
            "players": room(plates),
            "knock": _knock(seating, view.me, description),
        }
    return EMPTY | screen


def shut_out(seating: Seating, review: Fragment = NOTHING) -> Fragment:
    if not seating.closed:
        return fragment("tables/not_yours")
    why = "Everyone left, or nobody moved for hours."
    if seating.absent[seating.host].why == "removed":
        why = "A moderator closed it. Anything at stake was given back."
    return fragment("tables/closed", why=why, review=review)


def _knock(seating: Seating, me: SeatId | None, description: Description) -> Fragment:
    must_ask, request = door.must_ask(seating, me, description.stage), seating.request(me)
    if request and must_ask:
        return fragment(
            "tables/asking",
            host=words.name(seating.who(seating.host), me),
            clock=controls.clock(None if seating.paused else request.lapses_at, door.REQUEST_LASTS),
            withdraw=Withdraw(),
        )
    note = "The game has begun. Ask, and play from the next round." if must_ask else ""
    if me in seating.kicked:
        note = TURNED_AWAY["kicked"]
    if me in seating.absent and must_ask:
        note = TURNED_AWAY.get(seating.absent[me].why, note)
    full = door.why_no_room(seating)
    return fragment("tables/knock", must_ask=must_ask, note=full or note, full=bool(full))


def _request(seating: Seating) -> Fragment:
    """The oldest one: more would cover the table."""
    first, *others = seating.requests
    return fragment(
        "tables/request",
        who=first.seat.who,
        others=len(others),
        let_in=Answer(first.seat.id, let_in=True),
        turn_down=Answer(first.seat.id, let_in=False),
    )
