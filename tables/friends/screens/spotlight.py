"""At a crowded table, the three who matter now: who leads, who rolls and who is next."""

from tables.friends.rules.state import FriendsTable, Round, Turn
from tables.friends.screens import players
from tables.language import formats
from tables.language.current import gettext as _
from tables.rules.game import View
from tables.rules.values import SeatId
from tables.screens import seats
from tables.screens.fragments import NOTHING, Fragment, fragment, joined, printed


def over_the_felt(view: View[FriendsTable], round_: Round, turn: Turn) -> Fragment:
    """The three spots and a button that lists everyone. A small table needs neither."""
    table = view.state
    if len(table.seating.seats) <= seats.FEW:
        return NOTHING
    spots = leader(view, round_), _roller(view, turn), _next(view, round_)
    return fragment(
        "friends/spotlight",
        spots=joined(spots),
        count=len(table.seating.seats),
        mine=_my_total(view),
    )


def leader(view: View[FriendsTable], round_: Round) -> Fragment:
    best, leaders = players.lead(view.state, round_)
    if not leaders:
        return _vacant(_("Leader"), _("Nobody yet"))
    if len(leaders) == 1:
        return _spot(view, leaders[0], "leads", _("Leads with {best}").format(best=best))
    first = view.me if view.me in leaders else leaders[0]
    return _spot(
        view, first, "leads", _("{count} tied on {score}").format(count=len(leaders), score=best)
    )


def _roller(view: View[FriendsTable], turn: Turn) -> Fragment:
    online = view.plays_for(turn.seat) or view.state.seating.seat(turn.seat).online
    return _spot(
        # Translators: A player's status.
        view,
        turn.seat,
        "turn",
        _("Rolling") if online else _("Offline"),
        you=_("Your turn"),
    )


def _next(view: View[FriendsTable], round_: Round) -> Fragment:
    _current, *waiting = (turn.seat for turn in round_.turns if not turn.over)
    if waiting:
        return _spot(view, waiting[0], "", _("Up next"))
    return _vacant(_("Up next"), _("A new round") if view.state.options.race else _("The result"))


def _spot(
    view: View[FriendsTable], seat: SeatId, style: str, label: str, you: str = ""
) -> Fragment:
    who = view.state.seating.who(seat)
    name = printed(you or _("You")) if seat == view.me else seats.name(who)
    face = seats.face(who)
    return fragment("friends/spot", style=style, face=face, label=printed(label), name=name)


def _vacant(label: str, name: str) -> Fragment:
    return fragment("friends/spot", style="", face=None, label=label, name=name)


def _my_total(view: View[FriendsTable]) -> str:
    table = view.state
    if view.me not in table.seating.order:
        return ""
    return printed(
        table.points(view.me) if table.options.race else formats.signed(table.net(view.me))
    )
