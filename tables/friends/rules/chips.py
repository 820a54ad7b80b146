"""All chip movements in friends' games. Each one is written to the ledger as it happens."""

from collections.abc import Mapping

from tables.friends.rules.state import FriendsTable
from tables.rules.context import MoveContext
from tables.rules.ledger import POT, Transfer, seat_account
from tables.rules.values import Chips, Event, SeatId

Amounts = Mapping[SeatId, Chips]


def stake(
    table: FriendsTable, amounts: Amounts, event: Event, context: MoveContext
) -> FriendsTable:
    """Move chips from seats into the pot. A negative amount comes back out."""
    context.emit(event, *(_transfer(seat, chips) for seat, chips in amounts.items() if chips))
    return table.but(
        nets=_plus(table.nets, _negated(amounts)),
        stakes={seat: chips for seat, chips in _plus(table.stakes, amounts).items() if chips},
    )


def give_back(
    table: FriendsTable, amounts: Amounts, event: Event, context: MoveContext
) -> FriendsTable:
    return stake(table, _negated(amounts), event, context)


def award(table: FriendsTable, winner: SeatId, event: Event, context: MoveContext) -> FriendsTable:
    return share_out(table, {winner: table.pot}, event, context)


def share_out(
    table: FriendsTable, shares: Amounts, event: Event, context: MoveContext
) -> FriendsTable:
    """Pay out the whole pot. The shares must sum to it, and a negative share is paid in."""
    return give_back(table, shares, event, context).but(stakes={}, carried=0)


def restore(table: FriendsTable, nets: Amounts, event: Event, context: MoveContext) -> FriendsTable:
    """Emit compensating transfers that bring every net back to its value in `nets`."""
    return stake(table, _plus(table.nets, _negated(nets)), event, context)


def square_up(table: FriendsTable, event: Event, context: MoveContext) -> FriendsTable:
    """Winners repay losers through the empty pot, so that all start the next game level."""
    return stake(table, table.nets, event, context).but(nets={}, stakes={}, carried=0)


def _transfer(seat: SeatId, into_pot: Chips) -> Transfer:
    account = seat_account(seat)
    return Transfer(account, POT, into_pot) if into_pot > 0 else Transfer(POT, account, -into_pot)


def _negated(amounts: Amounts) -> Amounts:
    return {seat: -chips for seat, chips in amounts.items()}


def _plus(held: Amounts, more: Amounts) -> dict[SeatId, Chips]:
    return {**held, **{seat: held.get(seat, 0) + chips for seat, chips in more.items()}}
