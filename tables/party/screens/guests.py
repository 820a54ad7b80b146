"""Who is at a party, as a phone shows it.

In a crowd a guest's phone names the first few and counts the rest in steps, so that one more
arrival does not redraw a hundred phones. The host, a visitor and the big screen see each one.
"""

from django.conf import settings

from tables.language import formats
from tables.language.current import current_language, speaking
from tables.language.current import gettext as _
from tables.party.rules.state import MOST_PLAYERS, Party
from tables.rules.seating.state import Who
from tables.rules.values import SeatId
from tables.screens import seats
from tables.screens.fragments import NOTHING, Fragment, fragment, joined, printed

NAMED = 12
_STEPS = (NAMED, 25, 50, 75)


def is_announced(who: Who) -> bool:
    """Whether this player's arrival appears in every phone's log."""
    return who.seat <= NAMED


def rough_count(party: Party) -> str:
    count = len(party.players)
    return f"{max(step for step in _STEPS if step <= count)}+" if count > NAMED else str(count)


def who_is_here(party: Party, me: SeatId | None) -> Fragment:
    """Lists the viewer first, and then the others, latest arrival first."""
    players, count = list(party.players), str(len(party.players))
    if me not in (None, party.seating.host):
        players = [seat for at, seat in enumerate(players) if at < NAMED or seat.id == me]
        count = rough_count(party)
    named = sorted(players, key=lambda seat: seat.id == me)[-NAMED:]
    guests = (
        fragment(
            "party/lobby#guest", face=seats.face(it.who), name=seats.name(it.who), mine=it.id == me
        )
        for it in reversed(named)
    )
    return fragment(
        "party/lobby#guests",
        guests=joined(guests),
        count=printed(formats.left_to_right(count)),
        most=MOST_PLAYERS,
    )


def languages(party: Party) -> tuple[str, ...]:
    """Those that the guests read, in the picker's order."""
    read = {seat.language for seat in party.seating.seats}
    return tuple(language for language, _name in settings.LANGUAGES if language in read)


def welcome(party: Party) -> Fragment:
    """A greeting in each of those. A room that all reads this page's language needs none."""
    read = languages(party)
    if set(read) <= {current_language()}:
        return NOTHING
    greetings = []
    for language in read:
        with speaking(language):
            # Translators: A party's lobby shows this to the room, in each of its guests' languages.
            greetings.append((language, _("Welcome!")))
    return fragment("party/lobby#welcome", greetings=tuple(greetings))
