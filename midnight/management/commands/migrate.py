"""Django's `migrate`, with all that must come before and after it when the site starts."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg
from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import DatabaseError, connection
from psycopg import sql

from midnight import data, environment, sqlite_guard
from midnight.management.failures import in_one_line
from midnight.upkeep import automatic_backups, copying, resuming

# Any number, as long as every process takes the same lock.
MIGRATING = 1424
_FIRST = ("tables", "0001_initial")
_IDLE_TIMEOUT = "idle_in_transaction_session_timeout"


class Command(migrate.Command):
    def execute(self, *args: Any, **options: Any) -> None:
        # Before Django's checks, which use the database too.
        if connection.vendor == "sqlite":
            _refuse_damage()
            _prepare_the_folder()
            super().execute(*args, **options)
            return
        with _reach_postgresql() as database:
            with _turn(database):
                _end_idle_transactions(database)
            with _turn(database):
                # The transaction that holds the lock is idle for as long as the migrations take.
                database.execute(f"SET LOCAL {_IDLE_TIMEOUT} = 0")
                super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        known, applied = copying.known_migrations(), copying.applied_migrations()
        may_change = known - applied or options["migration_name"]
        # Without the first of ours there is nothing to lose.
        if connection.vendor == "sqlite" and may_change and _FIRST in applied and not only_looks:
            with in_one_line("Nothing is migrated, because the database cannot be backed up"):
                automatic_backups.before_migrating(len(applied))
        super().handle(*args, **options)
        is_current = copying.applied_migrations() == known
        if is_current and not only_looks and resuming.resume_if_put_in_by_hand():
            self.stderr.write(f"This database is a restored backup. {resuming.MAY_HAVE_COME_BACK}")


def _refuse_damage() -> None:
    file = Path(connection.settings_dict["NAME"])
    # Whatever else keeps it from being read is told by the next step.
    with suppress(sqlite3.OperationalError), closing(sqlite_guard.read_only(file)) as database:
        latest = next(iter(automatic_backups.newest_first()), None)
        # SQLite takes an empty file for a new database. Beside a backup it is not new.
        is_emptied = latest and not file.stat().st_size
        if damage := "it is empty" if is_emptied else sqlite_guard.damage_in(database):
            advice = f"The latest backup is {latest}" if latest else "It needs a backup."
            raise CommandError(f"{file} is damaged ({damage}). Use the command `restore`. {advice}")


def _prepare_the_folder() -> None:
    try:
        key = data.prepare(settings.DATA_DIR)
        settings.SECRET_KEY = environment.read(os.environ).secret_key or key
        connection.ensure_connection()
    except (OSError, DatabaseError) as error:
        reason = getattr(error, "strerror", None) or error
        raise CommandError(
            f"Cannot keep data in {settings.DATA_DIR}: {reason}. "
            "Set MIDNIGHT_DATA to a folder that you can write to."
        ) from error


def _reach_postgresql() -> psycopg.Connection[Any]:
    # Not through the pool, which would only say that it had timed out.
    try:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        reason = str(error).partition("\n")[0]
        raise CommandError(f"Cannot use the database in DATABASE_URL: {reason}") from error


@contextmanager
def _turn(database: psycopg.Connection[Any]) -> Iterator[None]:
    """Processes that start together take turns, and all but the first find nothing to do.

    The lock is a transaction's, since PgBouncer lends a session for no longer than that. For the
    same reason a process that waits holds no transaction.
    """
    while True:
        with database.transaction():
            lock = database.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATING])
            if lock.fetchone() == (True,):
                yield
                return
        time.sleep(0.1)


def _end_idle_transactions(database: psycopg.Connection[Any]) -> None:
    """A process that hangs in a move, or whose machine is lost, would keep its tables locked.

    It is set on the role, because PgBouncer refuses it as a startup option.
    """
    unset = "SELECT current_database() FROM pg_settings WHERE name = %s AND source = 'default'"
    for (name,) in database.execute(unset, [_IDLE_TIMEOUT]).fetchall():
        setting = sql.SQL(f"SET {_IDLE_TIMEOUT} = '10s'")
        role = sql.SQL("ALTER ROLE SESSION_USER IN DATABASE {} {}")
        database.execute(role.format(sql.Identifier(name), setting))
        # That is only for later sessions, and PgBouncer will lend this one out again.
        database.execute(setting)
