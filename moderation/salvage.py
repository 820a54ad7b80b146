"""Closing a table whose snapshot cannot be read, from its seats and its ledger alone."""

from collections.abc import Iterator

from tables import audit, models
from tables.modes import MODES
from tables.rules.codes import spaced
from tables.rules.dice import SeededDice
from tables.rules.game import TableState, start
from tables.rules.ledger import POT, Transfer, bets_account, is_at_table, wallet_account
from tables.rules.seating.commands import Join, Shut
from tables.rules.seating.events import Closed
from tables.rules.seating.state import COLOURS, NOBODY, Absentee, Seat, Who
from tables.rules.values import PlayerId, Refused, SeatId, Seconds
from tables.storage import clock, codec, store


def close(row: models.Table) -> store.Update | None:
    """Replaces the snapshot with a new game and shuts it. The caller holds the table's lock."""
    codec.require_readable(row.format)
    if row.game not in MODES:
        raise Refused(f"Table {spaced(row.code)} holds a game that this site does not have.")
    codec.put(row, _new_game(row, clock.now_in_transaction()))
    models.Roster.objects.filter(table=row).delete()
    update = store.apply_to(row, Shut(), None)
    closed = row.events.filter(kind=codec.kind_of(Closed)).latest("id")
    transfers = list(_refunds(row))
    models.Transfer.objects.bulk_create(
        models.Transfer(event=closed, source=moved.source, target=moved.target, amount=moved.amount)
        for moved in transfers
    )
    if bank := MODES[row.game].bank:
        bank.book(row.code, transfers)
    return update


def _new_game(row: models.Table, now: Seconds) -> TableState:
    founder, dice = Join("Nobody", COLOURS[0]), SeededDice(bytes(row.secret))
    state: TableState = start(MODES[row.game].game, founder, NOBODY, dice, now).state
    seats = {SeatId(seat.number): seat.player for seat in row.seats.select_related("player")}
    (host,) = state.seating.people
    seating = state.seating.but(
        # The first seat has no row if its player was forgotten, but a table must have a host.
        absent={} if host.id in seats else {host.id: Absentee(host.who, "removed")},
        owners={host.id: NOBODY} | {seat: PlayerId(player.id) for seat, player in seats.items()},
        seats=tuple(
            Seat(Who(seat, player.name, player.colour, avatar=player.avatar))
            for seat, player in seats.items()
        ),
        have_sat=frozenset(),
        guests=dict.fromkeys((host.id, *seats), host.id) if state.seating.one_phone else {},
    )
    return state.but(seating=seating)


def _refunds(row: models.Table) -> Iterator[Transfer]:
    """Open bets go back to their wallets, and every net goes back to 0 by way of the pot."""
    players = map(PlayerId, row.seats.values_list("player", flat=True))
    wallets = {bets_account(player): wallet_account(player) for player in players}
    for account, chips in audit.gains([row.id]).items():
        if chips and account != POT and is_at_table(account):
            other = wallets.get(account, POT)
            yield (
                Transfer(account, other, chips) if chips > 0 else Transfer(other, account, -chips)
            )
