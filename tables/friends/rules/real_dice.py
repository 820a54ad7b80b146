"""Real dice: the players roll their own and enter each score on the phone, with undo."""

from contextlib import suppress

import msgspec

from tables.friends.rules import chips
from tables.friends.rules.commands import EnterScore, Undo
from tables.friends.rules.events import ScoreEntered, Undone
from tables.friends.rules.state import Checkpoint, FriendsTable, Round
from tables.rules.context import MoveContext
from tables.rules.hand import NO_QUALI, PERFECT, SCORES
from tables.rules.parsing import read_number
from tables.rules.values import Refused, Translatable

_MOST_UNDOS = 6


def why_not(table: FriendsTable) -> Refused | None:
    if not table.seating.solo:
        return Refused("Real dice are for one phone.")
    if any(seat.who.bot for seat in table.seating.seats):
        return Refused("Bots cannot roll real dice. Remove them first.")
    return None


def can_be_cooked(table: FriendsTable, round_: Round) -> bool:
    return not table.options.race and round_.to_beat > 0


def enter(table: FriendsTable, command: EnterScore, context: MoveContext) -> FriendsTable:
    _require_latest(table, command.entry, context)
    round_, turn = table.phase, table.turn
    if not isinstance(round_, Round) or turn is None:
        raise Refused("No round is being played.")
    if command.score == "cooked":
        if not can_be_cooked(table, round_):
            raise Refused("A hand is only cooked when there is a score to beat.")
        hand = turn.hand.but(cooked=True, declared=NO_QUALI)
    else:
        hand = turn.hand.but(declared=_read_score(command.score))
    context.emit(ScoreEntered(table.seating.who(turn.seat), hand))
    before = Checkpoint(*(getattr(table, field) for field in Checkpoint.__struct_fields__))
    return table.but(
        phase=round_.with_turn(turn.but(hand=hand)),
        checkpoints=(*table.checkpoints, before)[-_MOST_UNDOS:],
        entry=table.entry + 1,
        entered=turn.but(hand=hand),
    )


def _read_score(typed: int | str) -> int:
    with suppress(Refused):
        if (score := read_number(typed, range(PERFECT + 1), Translatable("A score"))) in (
            NO_QUALI,
            *SCORES,
        ):
            return score
    raise Refused(
        "A score is from {first} to {last}, or 0 for a no quali.", first=SCORES[0], last=SCORES[-1]
    )


def undo(table: FriendsTable, command: Undo, context: MoveContext) -> FriendsTable:
    _require_latest(table, command.entry, context)
    if not table.checkpoints:
        raise Refused("There is nothing to undo.")
    *earlier, before = table.checkpoints
    round_ = before.phase
    assert round_.current
    undone = Undone(table.seating.who(round_.current.seat), round_.number, round_.roll_off)
    return chips.restore(table, before.nets, undone, context).but(
        **msgspec.structs.asdict(before),
        checkpoints=tuple(earlier),
        entry=table.entry + 1,
        # If the round had ended, reopen it under a new id, because round ids are never reused.
        round_id=table.round_id + (not table.in_play),
    )


def _require_latest(table: FriendsTable, entry: int, context: MoveContext) -> None:
    table.seating.require_host(context.sender)
    if not table.options.real_dice:
        raise Refused("This game rolls its own dice.")
    if entry != table.entry:
        raise Refused("The game has moved on since that tap.")
