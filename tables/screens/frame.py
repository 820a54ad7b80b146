"""What every table's page has whatever its game, and the screen for those without a seat."""

from functools import cache
from typing import Any

from django.utils.safestring import SafeString

from tables.rules.commitments import SeedCommitments
from tables.rules.game import View
from tables.rules.seating import membership
from tables.rules.seating.appearance import free_colours
from tables.rules.seating.commands import EMOJI, PHRASES, Answer, React, Withdraw
from tables.rules.seating.state import COLOURS, Absence, Seating
from tables.rules.values import SeatId
from tables.screens import avatars, claims, colours, controls, words
from tables.screens.fragments import LAYOUT, NOTHING, Fragment, Screen, fragment, printed
from tables.screens.invitation import Address, Description, big_screen_invitation, invitation
from tables.screens.seats import plate, room

TURNED_AWAY: dict[Absence, str] = {
    "kicked": "The host removed you from this table.",
    "removed": "A moderator removed you from this table.",
    "turned down": "The host turned your request down.",
    "lapsed": "Nobody answered your request in time.",
    "away": "You sat out for two minutes, which gave up your seat.",
}
# The regions of the page itself, all empty. A game may fill the first five.
EMPTY = dict.fromkeys(
    (
        *("banner", "game-menu", "sheets", "guests-menu", "guests-sheet"),
        *("knock", "claim", "requests", "menu-items", "lesson-in-sheet"),
        *("profile-button", "my-name", "my-avatar", "my-dice"),
        *("promise", "promise-in-full"),
    ),
    NOTHING,
)
_SEAT_LOST = "You give up your seat. To keep it while you are away, just close the page."
_TABLE_CLOSES = (
    "You are the last person here, so the table closes for good."
    " To come back to it later, just close the page."
)
_PROFILE_BUTTON = fragment("tables/menu#profile")
REACTIONS = tuple(React(emoji) for emoji in EMOJI)
_PHRASES = tuple(React(phrase) for phrase in PHRASES)


@cache
def react(allowed: bool) -> Fragment:
    return fragment("tables/react", allowed=allowed, reactions=REACTIONS, phrases=_PHRASES)


def bar(title: str, subtitle: str, *, warning: str = "") -> Fragment:
    """With a warning, the back arrow asks for confirmation before leaving."""
    title, subtitle = words.fill("{}", title), words.fill("{}", subtitle)
    return fragment("tables/bar", title=title, subtitle=subtitle, warning=warning)


def leave_warning(view: View[Any], otherwise: str = _SEAT_LOST) -> str:
    """The warning that the back arrow shows before a player leaves a shared table."""
    if not view.state.seating.holders[1:]:
        return _TABLE_CLOSES
    return f"{otherwise} The others on this phone leave with you." if view.held[1:] else otherwise


def around(screen: Screen, view: View[Any], address: Address, lesson: Fragment) -> Screen:
    seating: Seating = view.state.seating
    me = view.seat.who
    taken = frozenset(COLOURS).difference(free_colours(seating, me), [me.colour])
    frame = {
        "requests": _request(view) if seating.requests else NOTHING,
        "lesson-in-sheet": lesson,
    }
    if view.state.has_dice:
        frame |= _promise(view.state.commitments)
    if not seating.solo:
        frame["menu-items"] = fragment("tables/menu", **invitation(address))
    if view.me is None:
        frame["menu-items"] = fragment("tables/tv/offer", **big_screen_invitation(address))
    else:
        frame["profile-button"] = _PROFILE_BUTTON
        frame["my-name"] = fragment("tables/menu#name", name=printed(me.name))
        frame |= colours.at_a_table(me.colour, taken) | avatars.at_a_table(me.face, me.colour)
    return EMPTY | screen | frame


def outside(
    view: View[Any],
    description: Description,
    lesson: Fragment,
    address: Address,
    felt: Screen | None,
    invited: bool,
) -> Screen:
    """A visitor's screen. It shows the game if `felt` is given, and otherwise who is seated."""
    seating: Seating = view.state.seating
    name = words.table_name(address.code)
    review = NOTHING
    if view.state.round_id and (view.me in seating.have_sat):
        finished = view.state.has_dice and printed(_finished_rounds(view.state.commitments))
        review = fragment(
            "tables/door#way_back", code=address.code, description=description, finished=finished
        )
    if seating.closed or seating.solo:
        closed_bar = fragment("tables/bar#outside", title=name, subtitle="", teaches=False)
        return EMPTY | {LAYOUT: shut_out(seating, review), "bar": closed_bar}
    text = "{} · {} of {} seats"
    screen = {
        "bar": fragment(
            "tables/bar#outside",
            title=_whose(seating, description),
            subtitle=words.fill(
                text, description.progress if felt else name, seating.taken, seating.size
            ),
            teaches=True,
        ),
        "lesson-in-sheet": lesson,
        "knock": _join_prompt(seating, view.me, description, invited),
        **claims.offer(view, address.code),
    }
    if felt:
        banner = fragment("tables/watching", stakes=description.stakes, review=review)
        return EMPTY | felt | screen | {"banner": banner}
    plates = tuple(plate(view, seat, description.stage) for seat in seating.seats)
    door = {
        LAYOUT: fragment("tables/door", review=review),
        "lesson": lesson,
        "stakes": fragment("tables/door#stakes", stakes=description.stakes),
        "players": room(plates, size=seating.size),
    }
    return EMPTY | door | screen


def _whose(seating: Seating, description: Description) -> SafeString:
    if seating.hostless:
        return words.fill("An open table")
    return words.fill(description.whose, words.whose(seating.who(seating.host), None))


def shut_out(seating: Seating, review: Fragment = NOTHING, television: bool = False) -> Fragment:
    if not seating.closed:
        return fragment("tables/door#not_yours", television=television, why=_why_private(seating))
    why = "Everyone left, or nobody moved for hours."
    if seating.solo:
        why = "Its player left it. A new game starts from home."
    if seating.hostless:
        why = "Everyone left, or was away for too long."
    if seating.absent[seating.host].why == "removed":
        why = "A moderator closed it. Anything at stake was given back."
    return fragment("tables/door#closed", television=television, why=why, review=review)


def _why_private(seating: Seating) -> str:
    if seating.one_phone:
        return (
            "This game is played on one phone. To show it here, open the menu on that phone,"
            " and come to the address under Big screen."
        )
    return "Only the browser that began this game can open it."


def _promise(commitments: SeedCommitments) -> Screen:
    seed_hash = printed(commitments.coming.hash)
    return {
        "promise": fragment(
            "tables/proof#promise",
            round=printed(commitments.coming.round),
            hash=seed_hash,
            restore=printed(commitments.coming.restore),
            finished=printed(_finished_rounds(commitments)),
        ),
        "promise-in-full": fragment("tables/proof#promise_in_full", hash=seed_hash),
    }


def _finished_rounds(commitments: SeedCommitments) -> int:
    return commitments.open[0].round - 1


def _join_prompt(
    seating: Seating, me: SeatId | None, description: Description, invited: bool
) -> Fragment:
    must_ask = membership.must_ask(seating, me, description.stage, invited)
    request = seating.request(me)
    if request and (must_ask or request.claims):
        waiting = words.fill(
            "Waiting for {} to let you in.", words.name(seating.who(seating.host), me)
        )
        return fragment(
            "tables/door#asking",
            waiting=claims.waiting(seating, request.claims) if request.claims else waiting,
            clock=controls.clock(
                None if seating.paused else request.lapses_at, membership.REQUEST_LASTS
            ),
            withdraw=Withdraw(),
        )
    note = "The game has begun. Ask, and play from the next round." if must_ask else ""
    if seating.hostless:
        note = "Take a bot’s seat, from the next round."
    if me in seating.kicked:
        note = TURNED_AWAY["kicked"]
    if me in seating.absent and (must_ask or seating.hostless):
        note = TURNED_AWAY.get(seating.absent[me].why, note)
    full = membership.why_no_joining(seating, me)
    note = full or note
    if me in seating.absent and (ending := claims.ENDINGS.get(seating.absent[me].why)):
        note = f"{ending} {full}" if full else ending
    return fragment("tables/door#knock", must_ask=must_ask, note=note, full=bool(full))


def _request(view: View[Any]) -> Fragment:
    """Shows one request, as more would cover the table. Claims go first, as a turn may wait."""
    seating: Seating = view.state.seating
    if claim := claims.card(seating, view.seat.id):
        return claim
    asking = [request for request in seating.requests if not request.claims]
    if not (asking and view.hosting):
        return NOTHING
    first, *others = asking
    return fragment(
        "tables/request",
        who=first.seat.who,
        others=len(others),
        let_in=Answer(first.seat.id, let_in=True),
        turn_down=Answer(first.seat.id, let_in=False),
    )
