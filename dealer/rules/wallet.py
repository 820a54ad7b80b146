"""Moves chips between a wallet, its open bets and the house, always as ledger transfers."""

from dealer.rules.bets import Bet, Bets
from dealer.rules.messages import Adjust, Adjusted, Ending, Settled, Staked, ToppedUp
from dealer.rules.state import DealerTable, Purse
from tables.rules.context import MoveContext
from tables.rules.ledger import HOUSE, Account, Transfer, bets_account, wallet_account
from tables.rules.main_bet import MAIN_BETS
from tables.rules.values import Chips, Refused, SeatId

STARTS_WITH: Chips = 1000
TOP_UP: Chips = 1000
LARGEST_ADJUSTMENT: Chips = 1_000_000


def why_no_top_up(chips: Chips, staked: Chips) -> Refused | None:
    if chips >= MAIN_BETS[0]:
        return Refused("You still have enough for a bet.")
    return Refused("Wait until your open bets are settled.") if staked else None


def why_not_cover(bets: Bets, own: Purse) -> Refused | None:
    if bets.total <= own.chips:
        return None
    return Refused(
        "Those bets come to {total}, and you have {chips}.", total=bets.total, chips=own.chips
    )


def purse(table: DealerTable, seat: SeatId, context: MoveContext) -> Purse:
    chips, staked = map(context.holds, _accounts(table, seat))
    return Purse(chips, may_top_up=not why_no_top_up(chips, staked))


def top_up(table: DealerTable, context: MoveContext) -> DealerTable:
    who = table.seating.seat_of(context.sender).who
    wallet, bets = _accounts(table, who.seat)
    if reason := why_no_top_up(context.holds(wallet), context.holds(bets)):
        raise reason
    context.emit(ToppedUp(who, TOP_UP), Transfer(HOUSE, wallet, TOP_UP))
    return table


def adjust(table: DealerTable, command: Adjust, context: MoveContext) -> DealerTable:
    wallet, _ = _accounts(table, table.seating.host)
    change, chips = command.change, context.holds(wallet)
    if not 0 < abs(change) <= LARGEST_ADJUSTMENT:
        raise Refused(
            "A wallet can be adjusted by 1 to {most} chips, either way.", most=LARGEST_ADJUSTMENT
        )
    if chips + change < 0:
        raise Refused("That wallet holds only {chips}.", chips=chips)
    source, target = (HOUSE, wallet) if change > 0 else (wallet, HOUSE)
    context.emit(Adjusted(change, command.reason), Transfer(source, target, abs(change)))
    return table


def stake(table: DealerTable, seat: SeatId, context: MoveContext) -> None:
    wallet, open_bets = _accounts(table, seat)
    bets = table.bets_of(seat)
    context.emit(Staked(table.seating.who(seat), bets), Transfer(wallet, open_bets, bets.total))


def settle(
    table: DealerTable,
    seat: SeatId,
    gains: dict[Bet, Chips],
    context: MoveContext,
    ending: Ending = "played",
) -> DealerTable:
    """Settle the bets in `gains` that are still open, so that no bet is settled twice."""
    play, (wallet, open_bets) = table.round.plays[seat], _accounts(table, seat)
    settled = {bet: gains[bet] for bet in play.open_stakes if bet in gains}
    for bet, gain in settled.items():
        staked = play.open_stakes[bet]
        event = Settled(table.seating.who(seat), bet, staked, gain, ending)
        stake_transfer = Transfer(open_bets, HOUSE if gain < 0 else wallet, staked)
        context.emit(event, stake_transfer, *([Transfer(HOUSE, wallet, gain)] if gain > 0 else []))
    nets = table.nets | {seat: table.nets.get(seat, 0) + sum(settled.values())}
    return table.with_play(play.but(gains=play.gains | settled)).but(nets=nets)


def _accounts(table: DealerTable, seat: SeatId) -> tuple[Account, Account]:
    player = table.seating.owners[seat]
    return wallet_account(player), bets_account(player)
