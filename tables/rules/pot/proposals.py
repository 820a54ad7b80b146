"""Changing the ante between rounds, when all agree."""

from tables.rules.occasion import Occasion
from tables.rules.pot.commands import Propose, Vote
from tables.rules.pot.events import Outcome, ProposalEnded, Proposed
from tables.rules.pot.state import ANTES, BetweenRounds, PotTable, Proposal
from tables.rules.seating.readiness import clear_ready
from tables.rules.seating.state import Seat, Seating
from tables.rules.typed import read_number
from tables.rules.values import Refused, Seconds

PROPOSAL_LASTS: Seconds = 60


def open_proposal(table: PotTable) -> Proposal | None:
    return table.phase.proposal if isinstance(table.phase, BetweenRounds) else None


def undecided(seating: Seating, proposal: Proposal) -> tuple[Seat, ...]:
    return tuple(seat for seat in seating.playing if seat.id not in proposal.agreed)


def propose(table: PotTable, command: Propose, occasion: Occasion) -> PotTable:
    seat = table.seating.seat_of(occasion.sender)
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


def vote(table: PotTable, command: Vote, occasion: Occasion) -> PotTable:
    seat, proposal = table.seating.seat_of(occasion.sender), open_proposal(table)
    if proposal is None or proposal.ante != command.ante:
        raise Refused("That proposal is no longer open.")
    if seat.sitting_out and seat.id != proposal.by:
        raise Refused("You have no vote while you sit out.")
    if command.agree:
        return _with(table, proposal.but(agreed=proposal.agreed | {seat.id}))
    return _end(table, proposal, "withdrawn" if seat.id == proposal.by else "refused", occasion)


def lapse(table: PotTable, occasion: Occasion) -> PotTable:
    proposal = open_proposal(table)
    if proposal and occasion.is_past(proposal.lapses_at):
        return _end(table, proposal, "lapsed", occasion)
    return table


def settle(table: PotTable, occasion: Occasion) -> PotTable:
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


def _end(table: PotTable, proposal: Proposal, how: Outcome, occasion: Occasion) -> PotTable:
    occasion.tell(ProposalEnded(proposal.ante, how))
    return _with(table, None)


def _with(table: PotTable, proposal: Proposal | None) -> PotTable:
    return table.but(phase=table.phase.but(proposal=proposal))
