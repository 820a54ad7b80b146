"""The end of a game."""

from collections.abc import Container

from tables.friends.rules.state import FriendsTable, Standing, Standings
from tables.friends.screens import leaving
from tables.language import formats, naming
from tables.language.current import gettext as _
from tables.rules.game import View
from tables.rules.hosting import PlayAgain
from tables.rules.seating.state import SEATS
from tables.rules.values import SeatId, Value
from tables.screens import controls, frame, terms, words
from tables.screens.fragments import LAYOUT, NOTHING, Fragment, Screen, fragment
from tables.screens.invitation import Address

MOST_PLACES = 48


class Place(Value, frozen=True):
    rank: int
    standing: Standing
    won: bool
    me: bool
    left: bool


def screen(view: View[FriendsTable], standings: Standings, address: Address) -> Screen:
    rounds = terms.rounds(standings.rounds)
    where = _("One phone") if view.state.seating.solo else words.table_name(address.code)
    return {
        LAYOUT: fragment("friends/standings", code=address.code, round_id=view.state.round_id),
        "bar": frame.bar(
            _("Final standings"), words.fill("{} · {}", where, rounds), warning=leaving.cost(view)
        ),
        **outcome(view, standings),
        "share": controls.share(address.origin, _as_text(standings, rounds)),
        "action": controls.main_button(_("Play again"), PlayAgain()),
        "waiting": _warning(view),
    }


def _warning(view: View[FriendsTable]) -> Fragment:
    """Those who have gone on to the next game may be waiting for this reader."""
    seating, me = view.state.seating, view.seat
    if me.ready_by is None:
        return NOTHING
    clock = controls.ready_clock(seating, me)
    return fragment(
        "friends/standings#warning",
        text=controls.urgent(_("<strong>Tap Play again</strong>, or you will sit out.")),
        clock=clock,
    )


def on_the_big_screen(view: View[FriendsTable], standings: Standings) -> Screen:
    layout = fragment("friends/recap/tv", places=len(standings.places))
    return {LAYOUT: layout} | outcome(view, standings)


def outcome(view: View[FriendsTable], standings: Standings) -> Screen:
    return {
        "result": fragment(
            "friends/champion",
            headline=_headline(view, standings),
            won=bool(standings.winners),
            race=standings.race,
        ),
        "players": fragment(
            "friends/places",
            places=places(standings, view.me, gone=view.state.seating.absent),
            podium=bool(standings.winners),
            race=standings.race,
            unlisted=max(len(standings.places) - MOST_PLACES, 0),
        ),
    }


def places(
    standings: Standings, me: SeatId | None, gone: Container[SeatId] = ()
) -> tuple[Place, ...]:
    """Tied players share a rank. Beyond MOST_PLACES, only the viewer's own place is included."""
    ranks: dict[tuple[bool, int], int] = {}
    found = []
    for position, standing in enumerate(standings.places, start=1):
        seat = standing.who.seat
        won = seat in standings.winners
        rank = ranks.setdefault((won, standing.total), position)
        if position <= MOST_PLACES or seat == me:
            found.append(Place(rank, standing, won, me=seat == me, left=seat in gone))
    return tuple(found)


def _as_text(standings: Standings, rounds: str) -> str:
    """For a group chat. It leaves out the table's code, which would let any reader in."""
    lines = [_("Midnight, the dice game of 1·4·24: {rounds}").format(rounds=rounds)]
    for place in places(standings, None)[:SEATS]:
        who, total = place.standing.who, place.standing.total
        figure = words.points(total) if standings.race else formats.signed(total)
        rank = words.medal(place.rank) if standings.winners else f"{place.rank}."
        lines.append(f"{rank} {naming.label(who)} {figure}")
    return "\n".join(lines)


def _headline(view: View[FriendsTable], standings: Standings) -> str:
    first = standings.places[0]
    if not standings.winners:
        return _("No winner") if first.total else _("All square")
    if len(standings.winners) > 1:
        return _("A shared lead") if standings.cut_short else _("A shared win")
    if standings.cut_short:
        return words.say(first.who, view.me, _("<b>You</b> were ahead"), _("{name} was ahead"))
    if standings.race:
        return words.say(
            first.who, view.me, _("<b>You</b> win the race"), _("{name} wins the race")
        )
    return words.say(first.who, view.me, _("<b>You</b> win the night"), _("{name} wins the night"))
