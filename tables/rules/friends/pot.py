"""A round for the pot, from the antes to its being won or pushed."""

from tables.rules.friends import chips, turns
from tables.rules.friends.events import PotWon, Pushed, RoundBegan
from tables.rules.friends.state import BetweenRounds, FriendsTable, Round
from tables.rules.occasion import Occasion
from tables.rules.seating.readiness import why_not_start
from tables.rules.values import SeatId


def begin(table: FriendsTable, occasion: Occasion) -> FriendsTable:
    playing, ante = {seat.id for seat in table.seating.playing}, table.options.ante
    order = table.seating.round_from(table.starter, among=playing)
    began = RoundBegan(table.round_number + 1, ante, pot=table.pot + ante * len(order))
    table = chips.stake(table, dict.fromkeys(order, ante), began, occasion)
    return turns.deal(table, playing).but(starter=order[0])


def go_on(table: FriendsTable, occasion: Occasion) -> FriendsTable:
    """End the round if it is decided, or begin the next if everyone is ready."""
    seating = table.seating
    match phase := table.phase:
        case Round(still_in=(last,)):
            return _win(table, phase, last, occasion)
        case Round(current=None, leaders=(best,)):
            return _win(table, phase, best, occasion)
        case Round(current=None):
            return _push(table, phase, occasion)
        case BetweenRounds(proposal=None) if not (seating.one_phone or seating.paused):
            return table if why_not_start(seating, table.stage) else begin(table, occasion)
    return table


def _win(table: FriendsTable, round_: Round, winner: SeatId, occasion: Occasion) -> FriendsTable:
    who = table.seating.who(winner)
    paid = chips.award(table, winner, PotWon(who, table.pot), occasion)
    occasion.tell(turns.record(paid, round_).but(winner=who, pot=table.pot))
    return paid.but(phase=BetweenRounds(round_, winner, won=table.pot), starter=winner)


def _push(table: FriendsTable, round_: Round, occasion: Occasion) -> FriendsTable:
    antes = dict.fromkeys(round_.still_in, table.options.ante)
    pushed = Pushed(round_.to_beat, carried=table.pot - sum(antes.values()))
    repaid = chips.give_back(table, antes, pushed, occasion)
    occasion.tell(turns.record(repaid, round_).but(pot=table.pot))
    return repaid.but(phase=BetweenRounds(round_))
