"""What every table's page has whatever its game, and the screen for those without a seat."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext_noop

from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import per_language
from tables.rules.commitments import SeedCommitments
from tables.rules.game import View
from tables.rules.seating import membership
from tables.rules.seating.appearance import free_colours
from tables.rules.seating.commands import EMOJI, PHRASES, Answer, React, Withdraw
from tables.rules.seating.state import COLOURS, Absence, Seating
from tables.rules.values import SeatId
from tables.screens import avatars, claims, colours, controls, terms, words
from tables.screens.fragments import LAYOUT, NOTHING, Fragment, Screen, fragment, printed
from tables.screens.invitation import Address, Description, big_screen_invitation, invitation
from tables.screens.seats import plate, room

TURNED_AWAY: dict[Absence, str] = {
    "kicked": gettext_noop("The host removed you from this table."),
    "removed": gettext_noop("A moderator removed you from this table."),
    "turned down": gettext_noop("The host turned your request down."),
    "lapsed": gettext_noop("Nobody answered your request in time."),
    "away": gettext_noop("You sat out for two minutes, which gave up your seat."),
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
REACTIONS = tuple(React(emoji) for emoji in EMOJI)
_PHRASES = tuple(map(React, PHRASES))


@per_language()
def react(allowed: bool) -> Fragment:
    return fragment("tables/react", allowed=allowed, reactions=REACTIONS, phrases=_PHRASES)


def bar(title: str, subtitle: str, *, warning: str = "") -> Fragment:
    """With a warning, the back arrow asks for confirmation before leaving."""
    title, subtitle = words.fill("{}", title), words.fill("{}", subtitle)
    return fragment("tables/bar", title=title, subtitle=subtitle, warning=warning)


def leave_warning(view: View[Any], loss: str = "") -> str:
    """The warning that the back arrow shows before a player leaves a shared table."""
    if not view.state.seating.holders[1:]:
        return _(
            "You are the last person here, so the table closes for good."
            " To come back to it later, just close the page."
        )
    loss = loss or _("You give up your seat. To keep it while you are away, just close the page.")
    if view.held[1:]:
        return formats.sentences([loss, _("The others on this phone leave with you.")])
    return loss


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
        frame["profile-button"] = _profile_button()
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
    screen = {
        "bar": fragment(
            "tables/bar#outside",
            title=_whose(seating, description),
            subtitle=words.fill(
                "{} · {}", description.progress if felt else name, terms.seats_taken(seating)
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
        return words.fill(_("An open table"))
    return words.fill(_(description.whose), name=words.plain_name(seating.who(seating.host)))


def shut_out(seating: Seating, review: Fragment = NOTHING, television: bool = False) -> Fragment:
    if not seating.closed:
        return fragment("tables/door#not_yours", television=television, why=_why_private(seating))
    why = _("Everyone left, or nobody moved for hours.")
    if seating.solo:
        why = _("Its player left it. A new game starts from home.")
    if seating.hostless:
        why = _("Everyone left, or was away for too long.")
    if seating.absent[seating.host].why == "removed":
        why = _("A moderator closed it. Anything at stake was given back.")
    return fragment("tables/door#closed", television=television, why=why, review=review)


def _why_private(seating: Seating) -> str:
    if seating.one_phone:
        return _(
            "This game is played on one phone. To show it here, open the menu on that phone,"
            " and come to the address under Big screen."
        )
    return _("Only the browser that began this game can open it.")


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
            _("Waiting for {name} to let you in."), name=words.name(seating.who(seating.host))
        )
        return fragment(
            "tables/door#asking",
            waiting=claims.waiting(seating, request.claims) if request.claims else waiting,
            clock=controls.clock(
                None if seating.paused else request.lapses_at, membership.REQUEST_LASTS
            ),
            withdraw=Withdraw(),
        )
    note = _("The game has begun. Ask, and play from the next round.") if must_ask else ""
    if seating.hostless:
        note = _("Take a bot’s seat, from the next round.")
    if me in seating.kicked:
        note = _(TURNED_AWAY["kicked"])
    if me in seating.absent and (must_ask or seating.hostless):
        note = _(why) if (why := TURNED_AWAY.get(seating.absent[me].why)) else note
    full = membership.why_no_joining(seating, me)
    note = str(full or note)
    if me in seating.absent and (ending := claims.ENDINGS.get(seating.absent[me].why)):
        note = f"{_(ending)} {full}" if full else _(ending)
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


@per_language()
def _profile_button() -> Fragment:
    return fragment("tables/menu#profile")
