"""The end of a game: the standings, and playing again."""

from tables.rules.friends import chips, turns
from tables.rules.friends.events import AntesReturned, GameEnded
from tables.rules.friends.state import FriendsTable, Round, Standing, Standings, WaitingRoom
from tables.rules.occasion import Occasion
from tables.rules.seating.readiness import clear_ready, come_back
from tables.rules.seating.state import Seating
from tables.rules.values import Refused, SeatId


def why_not_end(table: FriendsTable) -> str | None:
    """Nothing is at stake in a race, so it can be given up at any time."""
    if isinstance(table.phase, WaitingRoom) or (table.in_play and not table.options.race):
        return "The game can only be ended between rounds."
    return None


def end_game(table: FriendsTable, occasion: Occasion) -> FriendsTable:
    table.seating.require_host(occasion.sender)
    if reason := why_not_end(table):
        raise Refused(reason)
    if isinstance(table.phase, Round):
        occasion.tell(turns.record(table, table.phase))
    table = empty_the_pot(table, occasion)
    return finish(table, leaders(table.totals), occasion)


def leaders(totals: dict[SeatId, int]) -> frozenset[SeatId]:
    best = max(totals.values(), default=0)
    return frozenset(seat for seat, total in totals.items() if total == best > 0)


def ranked(
    seating: Seating, totals: dict[SeatId, int], winners: frozenset[SeatId]
) -> tuple[Standing, ...]:
    best_first = sorted(totals, key=lambda seat: (seat not in winners, -totals[seat], seat))
    return tuple(Standing(seating.who(seat), totals[seat]) for seat in best_first)


def finish(table: FriendsTable, winners: frozenset[SeatId], occasion: Occasion) -> FriendsTable:
    seating, race = table.seating, table.options.race
    totals = (dict.fromkeys(seating.order, 0) if race else {}) | table.totals
    standings = Standings(table.round_number, ranked(seating, totals, winners), race, winners)
    return chips.square_up(table, GameEnded(standings), occasion).but(
        phase=WaitingRoom(standings, readers=frozenset(seat.id for seat in seating.people)),
        seating=clear_ready(seating).but(paused_at=None),
        sheet=(),
        tied_for_it=frozenset(),
    )


def empty_the_pot(table: FriendsTable, occasion: Occasion) -> FriendsTable:
    """When a game stops, what is still in the pot goes back to those who put it in."""
    if not table.pot:
        return table
    return chips.give_back(table, table.stakes, AntesReturned(table.pot), occasion)


def play_again(table: FriendsTable, occasion: Occasion) -> FriendsTable:
    seat, room = table.seating.seat_of(occasion.sender), table.phase
    if not isinstance(room, WaitingRoom):
        raise Refused("The game is not over.")
    readers = frozenset() if table.seating.one_phone else room.readers - {seat.id}
    return table.but(
        phase=room.but(readers=readers), seating=come_back(table.seating, seat.id, occasion)
    )
