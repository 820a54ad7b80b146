"""The warning that tells a player what they lose by leaving with the back arrow."""

from django.utils.translation import gettext_noop

from tables.friends.rules.state import FriendsTable, Round, WaitingRoom
from tables.language.current import gettext as _
from tables.rules.game import View
from tables.screens import frame

LEAVING = gettext_noop("Your ante stays in the pot, and you cannot win it.")
LEAVING_A_RACE = gettext_noop("Your total is kept, but you will have to ask to come back.")
CLOSING = gettext_noop(
    "This ends the game for everyone. To come back to it later, just close the page."
)
_BETWEEN_ROUNDS = gettext_noop("Your net is kept, but you will have to ask to come back.")
_AT_AN_OPEN_TABLE = gettext_noop("A bot takes your seat.")


def cost(view: View[FriendsTable]) -> str:
    table = view.state
    if isinstance(table.phase, WaitingRoom):
        # One phone has no game to lose here, and remembers its names for the next.
        return "" if table.seating.solo else frame.leave_warning(view)
    if table.seating.solo:
        return _(CLOSING)
    if table.options.race:
        return frame.leave_warning(view, _(LEAVING_A_RACE))
    has_an_ante_in = isinstance(table.phase, Round) and any(
        map(view.plays_for, table.phase.still_in)
    )
    between = _AT_AN_OPEN_TABLE if table.seating.hostless else _BETWEEN_ROUNDS
    return frame.leave_warning(view, _(LEAVING if has_an_ante_in else between))
