"""Django's `migrate`, plus start-up work: integrity check, backup, locking and restore clean-up."""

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
from midnight.management.failures import as_command_error
from midnight.upkeep import automatic_backups, copying, resuming

# The id of the PostgreSQL advisory lock. Its value is arbitrary.
MIGRATING = 1424
_FIRST = ("tables", "0001_initial")
_IDLE_TIMEOUT = "idle_in_transaction_session_timeout"


class Command(migrate.Command):
    def execute(self, *args: Any, **options: Any) -> None:
        # This is in `execute` so as to run before Django's system checks, which use the database.
        if connection.vendor == "sqlite":
            _refuse_damage()
            _prepare_the_folder()
            super().execute(*args, **options)
            return
        with _connect_to_postgresql() as database:
            with _migration_lock(database):
                _set_idle_timeout(database)
            with _migration_lock(database):
                # The transaction that holds the lock is idle for as long as the migrations take.
                database.execute(f"SET LOCAL {_IDLE_TIMEOUT} = 0")
                super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        read_only = options["plan"] or options["check_unapplied"]
        known, applied = copying.known_migrations(), copying.applied_migrations()
        may_change = known - applied or options["migration_name"]
        # Until our first migration is applied, there is no data to back up.
        if connection.vendor == "sqlite" and may_change and _FIRST in applied and not read_only:
            with as_command_error("Nothing is migrated, because the database cannot be backed up"):
                automatic_backups.before_migrating(len(applied))
        super().handle(*args, **options)
        is_current = copying.applied_migrations() == known
        if is_current and not read_only and resuming.resume_if_put_in_by_hand():
            self.stderr.write(f"This database is a restored backup. {resuming.MAY_HAVE_COME_BACK}")


def _refuse_damage() -> None:
    file = Path(connection.settings_dict["NAME"])
    # `_prepare_the_folder` reports any other reason why the file cannot be read.
    with suppress(sqlite3.OperationalError), closing(sqlite_guard.read_only(file)) as database:
        latest = next(iter(automatic_backups.newest_first()), None)
        # SQLite treats an empty file as a new database. If a backup exists, it was truncated.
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


def _connect_to_postgresql() -> psycopg.Connection[Any]:
    # Connect directly, because the pool would report any failure as a timeout.
    try:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        reason = str(error).partition("\n")[0]
        raise CommandError(f"Cannot use the database in DATABASE_URL: {reason}") from error


@contextmanager
def _migration_lock(database: psycopg.Connection[Any]) -> Iterator[None]:
    """Holds an advisory lock, so that processes which start together migrate one at a time.

    The lock is transaction-level, because PgBouncer lends a session for only one transaction.
    Waiting processes poll, so that they do not tie up a session.
    """
    while True:
        with database.transaction():
            lock = database.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATING])
            if lock.fetchone() == (True,):
                yield
                return
        time.sleep(0.1)


def _set_idle_timeout(database: psycopg.Connection[Any]) -> None:
    """Sets an idle-transaction timeout, so that a hung or lost process cannot keep tables locked.

    It is set on the role, because PgBouncer refuses it as a startup option.
    """
    unset = "SELECT current_database() FROM pg_settings WHERE name = %s AND source = 'default'"
    for (name,) in database.execute(unset, [_IDLE_TIMEOUT]).fetchall():
        setting = sql.SQL(f"SET {_IDLE_TIMEOUT} = '10s'")
        role = sql.SQL("ALTER ROLE SESSION_USER IN DATABASE {} {}")
        database.execute(role.format(sql.Identifier(name), setting))
        # ALTER ROLE affects only later sessions, and PgBouncer will reuse this one.
        database.execute(setting)
