"""Deciding a command and saving all that it brings, in one transaction."""

import secrets
from random import SystemRandom

from django.db import IntegrityError, transaction

from tables import gate
from tables.live import clock, snapshots
from tables.models import Event, Seat, Table, Transfer
from tables.modes import MODES
from tables.rules.codes import new_code
from tables.rules.dice import SeededDice
from tables.rules.game import NO_FUNDS, Decision, TableState, decide, start
from tables.rules.ledger import Funds
from tables.rules.moves import HandEnded
from tables.rules.seating.commands import Join, Tick
from tables.rules.seating.events import Reacted
from tables.rules.seating.state import NOBODY, Seating
from tables.rules.values import Command, PlayerId, Seconds, Value

LOG_LENGTH = 60


class Update(Value, frozen=True):
    """A committed version of a table, with the events that led to it and their versions."""

    code: str
    game: str
    version: int
    now: Seconds
    snapshot: str
    events: tuple[tuple[int, str], ...]


def create(game: str, founder: Join, player: PlayerId) -> str:
    """Open a table with its first player seated, and give its code."""
    now = clock.now()
    with transaction.atomic():
        row = _new_row(game)
        dice, funds = SeededDice(bytes(row.secret)), _funds(row, {player})
        _save(row, None, start(MODES[game].game, founder, player, dice, now, funds), now)
    return row.code


def apply(code: str, command: Command, sender: PlayerId | None) -> Update | None:
    """Commit a command. Gives None if it changed nothing, and raises Refused if it may not."""
    now = clock.now()
    with transaction.atomic():
        return apply_to(lock(code), command, sender, now)


def lock(code: str) -> Table:
    # With no_key, a row that merely refers to this table does not wait for the move.
    return Table.objects.select_for_update(no_key=True).get(code=code)


def apply_to(row: Table, command: Command, sender: PlayerId | None, now: Seconds) -> Update | None:
    """`apply`, for a caller that holds the table's lock."""
    gate.admit_guest(sender, command)
    game, state, dice = MODES[row.game].game, snapshots.state_of(row), SeededDice(bytes(row.secret))
    players = {state.seating.owners[seat.id] for seat in state.seating.present}
    funds = _funds(row, players | {sender} if sender and isinstance(command, Join) else players)
    decision = decide(game, state, command, sender, dice, now, funds)
    if decision.state != state or decision.entries:
        return _save(row, state, decision, now)
    # A bank makes a table due when a wallet changes elsewhere, and that tick may find nothing.
    if isinstance(command, Tick) and row.due_at != (due_at := game.due_at(state)):
        Table.objects.filter(id=row.id).update(due_at=due_at)
    return None


def rewrite(row: Table, state: TableState, now: Seconds) -> Update:
    """Save a change that no rule made and no event tells, for a caller that holds the lock."""
    return _save(row, snapshots.state_of(row), Decision(state, ()), now)


def read(code: str, since: int = 0) -> Update:
    """The table as it is, with the latest of the events after version `since`."""
    row = Table.objects.get(code=code)
    snapshots.state_of(row)
    events = row.events.filter(version__gt=since, version__lte=row.version)
    latest = events.exclude(kind=Reacted.__name__).order_by("-version", "-position")[:LOG_LENGTH]
    told = tuple(reversed(latest.values_list("version", "data")))
    return Update(code, row.game, row.version, clock.now(), row.snapshot, told)


def _funds(row: Table, players: set[PlayerId]) -> Funds:
    bank = MODES[row.game].bank
    return bank.lock(players) if bank else NO_FUNDS


def _new_row(game: str) -> Table:
    while True:
        code = new_code(SystemRandom())
        try:
            with transaction.atomic():
                return Table.objects.create(
                    code=code, game=game, secret=secrets.token_bytes(32), format=snapshots.FORMAT
                )
        except IntegrityError:
            if not Table.objects.filter(code=code).exists():
                raise


def _save(
    row: Table, before: TableState | None, decision: Decision[TableState], now: Seconds
) -> Update:
    seating = decision.state.seating
    version, snapshot = row.version + 1, snapshots.dump(decision.state)
    Table.objects.filter(id=row.id).update(
        version=version,
        snapshot=snapshot,
        due_at=MODES[row.game].game.due_at(decision.state),
        listed=seating.listed,
        attended=any(seat.online for seat in seating.people),
    )
    events = Event.objects.bulk_create(
        Event(
            table=row,
            version=version,
            position=position,
            kind=type(entry.event).__name__,
            data=snapshots.dump(entry.event),
            player_id=_whose_hand(entry.event, seating),
        )
        for position, entry in enumerate(decision.entries)
    )
    Transfer.objects.bulk_create(
        Transfer(event=event, source=moved.source, target=moved.target, amount=moved.amount)
        for event, entry in zip(events, decision.entries, strict=True)
        for moved in entry.transfers
    )
    if bank := MODES[row.game].bank:
        bank.book(row.code, [moved for entry in decision.entries for moved in entry.transfers])
    _save_seats(row, _seat_rows(seating) - (_seat_rows(before.seating) if before else set()))
    told = tuple((version, event.data) for event in events)
    return Update(row.code, row.game, version, now, snapshot, told)


def _whose_hand(event: object, seating: Seating) -> PlayerId | None:
    owner = seating.owners.get(event.who.seat) if isinstance(event, HandEnded) else None
    return None if owner == NOBODY else owner


def _seat_rows(seating: Seating) -> set[tuple[int, str, bool]]:
    people = ((seat, owner) for seat, owner in seating.owners.items() if owner != NOBODY)
    return {(seat, owner, seat not in seating.absent) for seat, owner in people}


def _save_seats(row: Table, changed: set[tuple[int, str, bool]]) -> None:
    Seat.objects.bulk_create(
        (
            Seat(table=row, number=number, player_id=player, present=present)
            for number, player, present in changed
        ),
        update_conflicts=True,
        unique_fields=["table", "number"],
        update_fields=["present"],
    )
