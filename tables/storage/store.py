"""Decides commands and saves their state, events and transfers in one transaction."""

import secrets
from collections.abc import Callable, Sequence
from random import SystemRandom

from django.db import Error, IntegrityError, transaction

from tables.models import Table, sql
from tables.modes import MODES
from tables.players import admission, profiles
from tables.rules.codes import new_code
from tables.rules.dice import SeededDice
from tables.rules.game import NO_FUNDS, Decision, TableState, decide, reseeded, start
from tables.rules.ledger import Funds
from tables.rules.seating.commands import Join, Tick
from tables.rules.seating.events import NameReset, Reacted
from tables.rules.values import Command, Event, PlayerId, SeatId, Seconds, Value, memoized
from tables.screens.fragments import Fragment
from tables.storage import changes, clock, codec, results
from tables.storage.changes import Change
from tables.storage.codec import Snapshot

LOG_LENGTH = 60
_SECRET_BYTES = 32


Narration = tuple[list[Fragment], list[Fragment]]
"""Lines for the log, and cues."""


class Update(Value, frozen=True, dict=True):
    """A committed version of a table, with the events that led to it and their versions."""

    code: str
    game: str
    version: int
    now: Seconds
    state: TableState
    events: tuple[tuple[int, Event], ...]
    # The only players whose pages differ from the version before, if that is known.
    affected: frozenset[PlayerId] | None = None
    # Set when it has just been saved, and so is to be relayed.
    snapshot: Snapshot | None = None

    @memoized
    def narrations(self) -> dict[tuple[SeatId | None, int, str], Narration]:
        """Pages share these, by their reader and the version that they had."""
        return {}


LateCommand = Callable[[Table], Command | None]
"""Makes a command that depends on other rows. It is called once the table is locked."""


class QueuedCommand(Value, frozen=True):
    code: str
    command: Command | LateCommand
    sender: PlayerId | None


class NeedsOwnTransaction(Exception):
    """This command was not applied with the others, and needs a transaction of its own."""


Outcome = Update | Exception | None


def create(game: str, founder: Join, player: PlayerId, code: str | None = None) -> str:
    """Open a table with its first player seated, and give its code.

    Raises IntegrityError if a code is asked for and is taken.
    """
    with transaction.atomic():
        row = _new_row(game, code) if code else _row_with_a_free_code(game)
        now = clock.now_in_transaction()
        dice, funds = SeededDice(bytes(row.secret)), _funds(row, {player})
        decision = start(
            MODES[game].game, _with_experience(founder, player), player, dice, now, funds
        )
        _save(_advance(row, None, decision), now)
    return row.code


def apply(code: str, command: Command | LateCommand, sender: PlayerId | None) -> Update | None:
    """Commits a command. Returns None if it changed nothing. Raises Refused."""
    with transaction.atomic():
        return apply_to(lock(code), command, sender)


def apply_together(batch: Sequence[QueuedCommand]) -> list[Outcome]:
    """Applies the commands in one commit. One that fails does not affect the others."""
    with transaction.atomic():
        locked = sql.lock_available({queued.code for queued in batch})
        now = clock.now_in_transaction()
        decided = [_try_decide(locked.get(queued.code), queued, now) for queued in batch]
        made = [each for each in decided if isinstance(each, Change)]
        changes.save(made)
        results.announce(made)
    return [_update_from(each, now) if isinstance(each, Change) else each for each in decided]


def lock(code: str) -> Table:
    return sql.table(code, lock=True)


def apply_to(row: Table, command: Command | LateCommand, sender: PlayerId | None) -> Update | None:
    """`apply`, for a caller that holds the table's lock."""
    now = clock.now_in_transaction()
    change = _decide(row, command, sender, now)
    return _save(change, now) if change else None


def rewrite(row: Table, state: TableState) -> Update:
    """Saves a state directly, with no command or event. The caller must hold the table's lock."""
    change = _advance(row, codec.state_of(row), Decision(state, ()))
    return _save(change, clock.now_in_transaction())


def reseed(row: Table) -> None:
    """Give a restored table a new secret, for a caller that holds its lock."""
    state, old = codec.state_of(row), SeededDice(bytes(row.secret))
    if not state.seating.closed:
        row.secret = secrets.token_bytes(_SECRET_BYTES)
        row.save(update_fields=["secret"])
        changes.save([_advance(row, state, reseeded(state, old, SeededDice(row.secret)))])


def read(code: str, since: int = 0) -> Update:
    """The table as it is, with the latest of the events after version `since`."""
    row = sql.table(code)
    state, log = codec.state_of(row), list[tuple[int, Event]]()
    if since < row.version:
        stored = sql.latest_events(row, since, codec.kind_of(Reacted), LOG_LENGTH)
        for version, text, stored_as in stored:
            log.insert(0, (version, event := codec.load_event(row.game, text, stored_as)))
            if isinstance(event, NameReset):
                break  # Earlier events may contain the old name.
    return Update(code, row.game, row.version, clock.now() - row.held_for, state, tuple(log))


def _try_decide(
    row: Table | None, queued: QueuedCommand, now: Seconds
) -> Change | Exception | None:
    try:
        # Two tables' moves in one transaction could lock wallets out of order, and deadlock.
        if row is None or MODES[row.game].bank:
            return NeedsOwnTransaction()
        return _decide(row, queued.command, queued.sender, now)
    except Error:
        raise  # A database error aborts the whole transaction.
    except Exception as error:
        return error


def _decide(
    row: Table, command: Command | LateCommand, sender: PlayerId | None, now: Seconds
) -> Change | None:
    if not isinstance(command, Command):
        made = command(row)
        return _decide(row, made, sender, now) if made else None
    admission.admit_guest(sender, command)
    if sender and isinstance(command, Join):
        command = _with_experience(command, sender)
    mode, state, dice = MODES[row.game], codec.state_of(row), SeededDice(bytes(row.secret))
    funds = NO_FUNDS
    if mode.bank:
        players = {state.seating.owners[seat.id] for seat in state.seating.present}
        funds = _funds(row, players | {sender} if sender and isinstance(command, Join) else players)
    now, behind = now - row.held_for, clock.behind() + row.held_for
    decision = decide(mode.game, state, command, sender, dice, now, funds, behind)
    if decision.entries or decision.state != state:
        return _advance(row, state, decision)
    # A table can be due early: its clock has been held, or a wallet has changed elsewhere.
    if isinstance(command, Tick) and row.due_at != (due_at := _due_at(row, state)):
        row.due_at = due_at
        Table.objects.filter(id=row.id).update(due_at=due_at)
    return None


def _with_experience(join: Join, player: PlayerId) -> Join:
    return join.but(newcomer_for=profiles.newcomer_for(player))


def _advance(row: Table, before: TableState | None, decision: Decision[TableState]) -> Change:
    """Advances the row in memory, ready to be saved or to take another command."""
    state = decision.state
    # Computed first, so that the row is untouched if this raises.
    due_at = _due_at(row, state)
    snapshot, roster = codec.put(row, state)
    row.version, row.due_at, row.listed = row.version + 1, due_at, state.seating.listed
    row.attended = any(seat.online for seat in state.seating.people)
    return Change(row, row.version, before, state, decision.entries, snapshot, roster)


def _due_at(row: Table, state: TableState) -> Seconds | None:
    """In table time, whereas the state's deadlines are by this table's own clock."""
    due_at = MODES[row.game].game.due_at(state)
    return None if due_at is None else due_at + row.held_for


def _save(change: Change, now: Seconds) -> Update:
    changes.save([change])
    if bank := MODES[change.row.game].bank:
        bank.book(change.row.code, [it for entry in change.entries for it in entry.transfers])
    results.announce([change])
    return _update_from(change, now)


def _update_from(change: Change, now: Seconds) -> Update:
    events = tuple([(change.version, entry.event) for entry in change.entries])
    row = change.row
    header = row.code, row.game, change.version, now - row.held_for
    return Update(*header, change.state, events, _affected(change), change.snapshot)


def _affected(change: Change) -> frozenset[PlayerId] | None:
    before, state = change.before, change.state
    if before and not change.entries and _looks_the_same(before, state):
        return frozenset()
    seats = MODES[change.row.game].affected_seats(before, state) if before else None
    return None if seats is None else frozenset(state.seating.owners[seat] for seat in seats)


def _looks_the_same(before: TableState, state: TableState) -> bool:
    """As it does after a reload, or after a browser has added its entropy."""
    return state.public == before.public and state.seating.owners == before.seating.owners


def _funds(row: Table, players: set[PlayerId]) -> Funds:
    bank = MODES[row.game].bank
    return bank.lock(players) if bank else NO_FUNDS


def _new_row(game: str, code: str) -> Table:
    secret = secrets.token_bytes(_SECRET_BYTES)
    return Table.objects.create(code=code, game=game, secret=secret, format=codec.FORMAT)


def _row_with_a_free_code(game: str) -> Table:
    while True:
        code = new_code(SystemRandom())
        try:
            with transaction.atomic():
                return _new_row(game, code)
        except IntegrityError:
            if not Table.objects.filter(code=code).exists():
                raise
