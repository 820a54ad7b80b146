"""Changing the ante between rounds, when all agree."""

from tables.rules.friends.commands import Propose, Vote
from tables.rules.friends.events import Outcome, ProposalEnded, Proposed
from tables.rules.friends.state import ANTES, BetweenRounds, FriendsTable, Proposal
from tables.rules.occasion import Occasion
from tables.rules.seating.readiness import clear_ready
from tables.rules.seating.state import Seat, Seating
from tables.rules.typed import read_number
from tables.rules.values import Refused, Seconds

PROPOSAL_LASTS: Seconds = 60


def open_proposal(table: FriendsTable) -> Proposal | None:
    return table.phase.proposal if isinstance(table.phase, BetweenRounds) else None


def undecided(seating: Seating, proposal: Proposal) -> tuple[Seat, ...]:
    """Bots agree to anything, and those who share a phone have talked it over."""
    asked = () if seating.one_phone else seating.playing
    return tuple(seat for seat in asked if not seat.who.bot and seat.id not in proposal.agreed)


def propose(table: FriendsTable, command: Propose, occasion: Occasion) -> FriendsTable:
    seat = table.seating.seat_of(occasion.sender)
    if table.options.race:
        raise Refused("A race has no ante.")
    if not isinstance(table.phase, BetweenRounds):
        raise Refused("A new ante can only be proposed between rounds.")
    if table.phase.proposal:
        raise Refused("Another proposal is still open.")
    ante = read_number(command.ante, ANTES, "The ante")
    if ante == table.options.ante:
        raise Refused(f"The ante is {ante} already.")
    occasion.tell(Proposed(seat.who, ante))
    proposal = Proposal(seat.id, ante, frozenset({seat.id}), occasion.now + PROPOSAL_LASTS)
    return _with(table, proposal)


def vote(table: FriendsTable, command: Vote, occasion: Occasion) -> FriendsTable:
    seat, proposal = table.seating.seat_of(occasion.sender), open_proposal(table)
    if proposal is None or proposal.ante != command.ante:
        raise Refused("That proposal is no longer open.")
    if seat.sitting_out and seat.id != proposal.by:
        raise Refused("You have no vote while you sit out.")
    if command.agree:
        return _with(table, proposal.but(agreed=proposal.agreed | {seat.id}))
    return _end(table, proposal, "withdrawn" if seat.id == proposal.by else "refused", occasion)


def lapse(table: FriendsTable, occasion: Occasion) -> FriendsTable:
    proposal = open_proposal(table)
    if proposal and occasion.is_past(proposal.lapses_at):
        return _end(table, proposal, "lapsed", occasion)
    return table


def settle(table: FriendsTable, occasion: Occasion) -> FriendsTable:
    """Any command may decide a proposal: the last doubter can agree, leave or sit out."""
    proposal = open_proposal(table)
    if proposal is None:
        return table
    if proposal.by not in table.seating.order:
        return _end(table, proposal, "withdrawn", occasion)
    if undecided(table.seating, proposal):
        return table
    return _end(table, proposal, "agreed", occasion).but(
        options=table.options.but(ante=proposal.ante), seating=clear_ready(table.seating)
    )


def _end(table: FriendsTable, proposal: Proposal, how: Outcome, occasion: Occasion) -> FriendsTable:
    occasion.tell(ProposalEnded(proposal.ante, how))
    return _with(table, None)


def _with(table: FriendsTable, proposal: Proposal | None) -> FriendsTable:
    return table.but(phase=table.phase.but(proposal=proposal))
