"""Changing the ante between rounds, when all agree."""

from tables.friends.rules.commands import Propose, Vote
from tables.friends.rules.events import Outcome, ProposalEnded, Proposed
from tables.friends.rules.state import ANTES, BetweenRounds, FriendsTable, Proposal
from tables.rules.context import MoveContext
from tables.rules.parsing import read_number
from tables.rules.seating.readiness import clear_ready, ready_clocks_left, with_ready_clocks
from tables.rules.seating.state import Seat, Seating
from tables.rules.values import Refused, Seconds, Translatable

PROPOSAL_LASTS: Seconds = 60


def open_proposal(table: FriendsTable) -> Proposal | None:
    return table.phase.proposal if isinstance(table.phase, BetweenRounds) else None


def undecided(seating: Seating, proposal: Proposal) -> tuple[Seat, ...]:
    """Bots agree to anything, and guests vote as their holder does."""
    asked = (seat for seat in seating.holders if not seat.sitting_out)
    return tuple(seat for seat in asked if seat.id not in proposal.agreed)


def propose(table: FriendsTable, command: Propose, context: MoveContext) -> FriendsTable:
    seat = table.seating.seat_of(context.sender)
    if table.options.race:
        raise Refused("A race has no ante.")
    if table.seating.hostless:
        raise Refused("An open table keeps its ante.")
    if not isinstance(table.phase, BetweenRounds) or table.phase.last:
        raise Refused("A new ante can only be proposed between rounds.")
    if table.phase.proposal:
        raise Refused("Another proposal is still open.")
    ante = read_number(command.ante, ANTES, Translatable("The ante"))
    if ante == table.options.ante:
        raise Refused("The ante is {ante} already.", ante=ante)
    context.emit(Proposed(seat.who, ante))
    now, seating = context.now, table.seating
    left = ready_clocks_left(seating, now)
    proposal = Proposal(seat.id, ante, frozenset({seat.id}), now + PROPOSAL_LASTS, left)
    return _with_proposal(table, proposal).but(seating=with_ready_clocks(seating, {}, now))


def vote(table: FriendsTable, command: Vote, context: MoveContext) -> FriendsTable:
    seat, proposal = table.seating.seat_of(context.sender), open_proposal(table)
    if proposal is None or proposal.ante != command.ante:
        raise Refused("That proposal is no longer open.")
    if seat.sitting_out and seat.id != proposal.by:
        raise Refused("You have no vote while you sit out.")
    if command.agree:
        return _with_proposal(table, proposal.but(agreed=proposal.agreed | {seat.id}))
    return _end(table, proposal, "withdrawn" if seat.id == proposal.by else "refused", context)


def lapse(table: FriendsTable, context: MoveContext) -> FriendsTable:
    proposal = open_proposal(table)
    if proposal and context.is_past(proposal.lapses_at):
        return _end(table, proposal, "lapsed", context)
    return table


def settle(table: FriendsTable, context: MoveContext) -> FriendsTable:
    """Runs after every command, because the last undecided voter may agree, leave or sit out."""
    proposal = open_proposal(table)
    if proposal is None:
        return table
    if proposal.by not in table.seating.order:
        return _end(table, proposal, "withdrawn", context)
    if undecided(table.seating, proposal):
        return table
    return _end(table, proposal, "agreed", context).but(
        options=table.options.but(ante=proposal.ante), seating=clear_ready(table.seating)
    )


def _end(
    table: FriendsTable, proposal: Proposal, how: Outcome, context: MoveContext
) -> FriendsTable:
    context.emit(ProposalEnded(proposal.ante, how))
    seating = with_ready_clocks(table.seating, proposal.ready_clocks, context.now)
    return _with_proposal(table, None).but(seating=seating)


def _with_proposal(table: FriendsTable, proposal: Proposal | None) -> FriendsTable:
    return table.but(phase=table.phase.but(proposal=proposal))
