"""An open table: four seats that bots fill, and rounds that follow by the clock."""

from typing import cast, get_args

from tables.friends.rules import pot
from tables.friends.rules.state import FriendsTable
from tables.rules.context import MoveContext, earliest
from tables.rules.lows_goes import lows_goes
from tables.rules.seating import membership
from tables.rules.seating.bot_names import bot_name
from tables.rules.seating.readiness import enough_players, guests_follow_holders
from tables.rules.seating.state import Seating, Strength
from tables.rules.values import Seconds

SEATS = 4
AWAY_AFTER: Seconds = 30
RESULT_LASTS: Seconds = 6
# Counted from when the first page connects, so that it can help seed the dice and see lows goes.
FIRST_ROUND_AFTER: Seconds = 1.5
# In place of both for a newcomer among bots, who has the lesson or a first result to read.
LESSON_LASTS: Seconds = 10


class OpenTable(FriendsTable, frozen=True):
    next_round_at: Seconds | None = None


def start(seating: Seating, context: MoveContext) -> OpenTable:
    seating = seating.but(size=SEATS, away_after=AWAY_AFTER)
    return advance(OpenTable(seating), context)


def advance(table: OpenTable, context: MoveContext) -> OpenTable:
    """End the round if it is decided, and begin the next when its time comes."""
    table = cast(OpenTable, pot.advance(table, context))
    if table.in_play:
        return table
    due = context.is_past(table.next_round_at)
    table = table.but(seating=guests_follow_holders(table.seating, context))
    table = _fill_with_bots(table, context)
    # A surplus bot leaves only when the next round is due, so its last hand stays visible.
    if due or not table.round_id:
        table = _remove_surplus_bots(table, context)
    if not enough_players(table.seating):
        return table.but(next_round_at=None)
    if not due:
        return table.but(next_round_at=earliest(table.next_round_at, context.now + _wait(table)))
    if not table.round_id:
        players = [seat.who for seat in table.seating.playing]
        table = table.but(starter=lows_goes(players, 1, context))
    return cast(OpenTable, pot.begin(table.but(next_round_at=None), context))


def result_lasts(seating: Seating) -> Seconds:
    return LESSON_LASTS if seating.untimed else RESULT_LASTS


def _wait(table: OpenTable) -> Seconds:
    if table.round_id:
        return result_lasts(table.seating)
    if not any(seat.online for seat in table.seating.people):
        return AWAY_AFTER
    return LESSON_LASTS if table.seating.untimed else FIRST_ROUND_AFTER


def _fill_with_bots(table: OpenTable, context: MoveContext) -> OpenTable:
    """One of each strength at most, the weakest first."""
    seating = table.seating
    seated = {seat.who.bot for seat in seating.seats}
    for strength in get_args(Strength):
        if len(seating.seats) < seating.size and strength not in seated:
            seating = membership.seat_bot(seating, bot_name(seating, strength), strength, context)
    return table.but(seating=seating)


def _remove_surplus_bots(table: OpenTable, context: MoveContext) -> OpenTable:
    """Remove surplus bots, newest first. A bot that was announced as the starter goes last."""
    seating = table.seating
    bots = [seat.id for seat in reversed(seating.seats) if seat.who.bot]
    bots.sort(key=lambda bot: bot == table.starter)
    for bot in bots[: len(seating.seats) - seating.size]:
        seating = membership.unseat(seating, bot, "left", context)
    starter = table.seating.round_from(table.starter, among=seating.order)[0]
    return table.but(seating=seating, starter=starter)
