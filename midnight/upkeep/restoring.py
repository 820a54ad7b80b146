"""Putting a backup in place of the database, in one transaction, even while it is being served.

A copy of the backup is first migrated, audited and given new dice in a sandbox. Then all its rows
are copied in. To a running server's clock, that is one more outage.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, transaction

from midnight import data
from midnight.upkeep import backups, copying, rehearsal
from midnight.upkeep.sandbox import sandbox
from tables.rules.values import Refused
from tables.storage import clock

_TRIES_TO_LOCK = 40


@dataclass(frozen=True)
class Outcome:
    # The saved copy of the replaced database, or None if there was none.
    kept: Path | None
    # Whether all that was revoked since the backup is known to have been revoked again.
    carried_over: bool


def restore(file: Path, *, audit: bool) -> Outcome:
    """Raises Refused, OSError or a database error. A failure changes no row."""
    backups.refuse_a_dump(file)
    backups.require_intact(file)
    data.prepare(settings.DATA_DIR)
    with sandbox(settings.DATA_DIR) as child:
        backups.copy_file(file, child.database)
        has_revocations = child.run(rehearsal.has_revocations)
        try:
            child.run(rehearsal.check, audit)
        except Refused as fault:
            raise Refused(f"{file} is not restored. {fault}") from fault
        kept = backups.dated(settings.DATA_DIR, "before-restore")
        _move_aside_if_unusable(kept)
        is_empty = not copying.applied_migrations()
        call_command("migrate", interactive=False, verbosity=0)
        # Block writers, so that the saved copy of the old database misses nothing.
        with _locked():
            if not is_empty:
                backups.back_up(kept)
            replaced = kept if kept.exists() else None
            carried_over = child.run(rehearsal.bring_up_to_date, replaced)
            with copying.attached(child.database) as draft:
                copying.copy_rows(draft, DEFAULT_DB_ALIAS)
            clock.beat()
    return Outcome(replaced, carried_over and has_revocations)


def _move_aside_if_unusable(kept: Path) -> None:
    """Moves a SQLite database to `kept` if it is damaged or from a later version."""
    if connection.vendor != "sqlite":
        if copying.applied_migrations() - copying.known_migrations():
            raise Refused("The database is from a later version. Restore into an empty one.")
        return
    database = Path(connection.settings_dict["NAME"])
    try:
        if database.exists():
            backups.require_intact(database)
    except sqlite3.OperationalError:
        raise
    except (Refused, sqlite3.DatabaseError):
        for suffix in "", "-wal", "-shm":
            with suppress(FileNotFoundError):
                Path(f"{database}{suffix}").replace(f"{kept}{suffix}")


@contextmanager
def _locked() -> Iterator[None]:
    """A transaction that blocks all other writers, as every transaction does on SQLite."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            _lock_every_table()
        yield


def _lock_every_table() -> None:
    """Retries with a short lock timeout, to avoid deadlock with a move that needs two tables."""
    lock = f"LOCK TABLE {copying.every_table()}"
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SET LOCAL lock_timeout = '250ms'")
        for _ in range(_TRIES_TO_LOCK):
            try:
                with transaction.atomic():
                    cursor.execute(lock)
                return
            except OperationalError:
                continue
    raise Refused("The database is too busy to be restored. Stop the servers, and try again.")
