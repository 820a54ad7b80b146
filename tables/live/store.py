"""Deciding a command and saving all that it brings, in one transaction."""

import secrets
from random import SystemRandom

from django.db import IntegrityError, transaction

from tables.live import clock, snapshots
from tables.models import Event, Seat, Table, Transfer
from tables.modes import MODES
from tables.rules.codes import new_code
from tables.rules.dice import SeededDice
from tables.rules.game import Decision, TableState, decide
from tables.rules.occasion import Occasion
from tables.rules.seating.commands import Join
from tables.rules.seating.door import open_table
from tables.rules.seating.events import Reacted
from tables.rules.seating.state import Seating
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
        occasion = Occasion(player, SeededDice(bytes(row.secret)), now)
        state = MODES[game].game.start(open_table(founder, occasion))
        _save(row, None, Decision(state, tuple(occasion.entries)), now)
    return row.code


def apply(code: str, command: Command, sender: PlayerId | None) -> Update | None:
    """Commit a command. Gives None if it changed nothing, and raises Refused if it may not."""
    now = clock.now()
    with transaction.atomic():
        return apply_to(lock(code), command, sender, now)


def lock(code: str) -> Table:
    return Table.objects.select_for_update().get(code=code)


def apply_to(row: Table, command: Command, sender: PlayerId | None, now: Seconds) -> Update | None:
    """`apply`, for a caller that holds the table's lock."""
    state, dice = snapshots.state_of(row), SeededDice(bytes(row.secret))
    decision = decide(MODES[row.game].game, state, command, sender, dice, now)
    if decision.state == state and not decision.entries:
        return None
    return _save(row, state, decision, now)


def read(code: str, since: int = 0) -> Update:
    """The table as it is, with the latest of the events after version `since`."""
    row = Table.objects.get(code=code)
    snapshots.state_of(row)
    events = row.events.filter(version__gt=since, version__lte=row.version)
    latest = events.exclude(kind=Reacted.__name__).order_by("-version", "-position")[:LOG_LENGTH]
    told = tuple(reversed(latest.values_list("version", "data")))
    return Update(code, row.game, row.version, clock.now(), row.snapshot, told)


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
        listed=not (seating.private or seating.closed),
        attended=any(seat.online for seat in seating.seats),
    )
    events = Event.objects.bulk_create(
        Event(
            table=row,
            version=version,
            position=position,
            kind=type(entry.event).__name__,
            data=snapshots.dump(entry.event),
        )
        for position, entry in enumerate(decision.entries)
    )
    Transfer.objects.bulk_create(
        Transfer(event=event, source=moved.source, target=moved.target, amount=moved.amount)
        for event, entry in zip(events, decision.entries, strict=True)
        for moved in entry.transfers
    )
    _save_seats(row, _seat_rows(seating) - (_seat_rows(before.seating) if before else set()))
    told = tuple((version, event.data) for event in events)
    return Update(row.code, row.game, version, now, snapshot, told)


def _seat_rows(seating: Seating) -> set[tuple[int, str, bool]]:
    return {(seat, owner, seat not in seating.absent) for seat, owner in seating.owners.items()}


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
