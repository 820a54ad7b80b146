"""Making a backup. It is one SQLite file, whichever database the site runs on."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from midnight import sqlite_guard
from midnight.upkeep import copying
from midnight.upkeep.sandbox import sandbox
from tables.rules.values import Refused

_PG_DUMP = b"PGDMP"
# A copy reaches the disk 4 MB at a time. A move's commit would wait behind one large write.
_PAGES_AT_ONCE = 1000


def dated(folder: Path, name: str) -> Path:
    return folder / f"{name}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def back_up(file: Path) -> None:
    """Raises Refused, OSError or a database error. A failure leaves no partial file."""
    if file.exists():
        raise Refused(f"{file} exists already, and a backup replaces nothing.")
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=file.parent) as drafts:
        draft = Path(drafts) / "draft"
        if connection.vendor == "sqlite":
            copy_file(Path(connection.settings_dict["NAME"]), draft)
        else:
            _export(draft)
        with closing(sqlite3.connect(draft)) as copy:
            if sqlite_guard.damage_in(copy):
                raise Refused("The database is damaged, so no backup of it is kept.")
            copy.execute(f"PRAGMA user_version={sqlite_guard.BACKUP_MARK}")
        draft.replace(file)


def copy_file(source: Path, file: Path) -> None:
    """Copies with SQLite's backup API, which sees only whole commits and blocks no writer."""
    # The copy is private, because it holds the secrets that seed the tables' dice.
    file.touch(mode=0o600)
    with (
        _reading(source) as original,
        file.open("r+b") as written,
        closing(sqlite3.connect(file)) as copy,
    ):
        # Without one read transaction for all the steps, each move would start the copy again.
        original.executescript("BEGIN; SELECT 1 FROM sqlite_master")
        original.backup(copy, pages=_PAGES_AT_ONCE, progress=lambda *_: os.fsync(written))
        copy.execute("PRAGMA journal_mode=DELETE")


def require_intact(file: Path) -> None:
    """Raises Refused or sqlite3.Error."""
    with _reading(file) as backup:
        if sqlite_guard.damage_in(backup):
            raise Refused(f"{file} is damaged.")
        applied = set(backup.execute("SELECT app, name FROM django_migrations"))
    if applied - copying.known_migrations():
        raise Refused(f"{file} is from a later version of Midnight. Upgrade first.")


def refuse_a_dump(file: Path) -> None:
    if file.is_file():
        with file.open("rb") as start:
            if start.read(len(_PG_DUMP)) == _PG_DUMP:
                raise Refused(f"{file} is from pg_dump. Load it with pg_restore, and then migrate.")


def _export(file: Path) -> None:
    """Exports a consistent snapshot of PostgreSQL to a SQLite file."""
    if not (applied := copying.applied_migrations()):
        raise Refused("The database is empty. Is DATABASE_URL right?")
    if applied - copying.known_migrations():
        raise Refused("The database is from a later version of Midnight. Upgrade first.")
    with sandbox(file.parent) as child:
        child.run(_create_tables, applied)
        copy_file(child.database, file)
    with copying.attached(file) as copy, transaction.atomic(copy), _one_snapshot():
        copying.copy_rows(DEFAULT_DB_ALIAS, copy)


def _create_tables(migrations: set[tuple[str, str]]) -> None:
    # Target only each app's last migration, since Django would roll back to an earlier target.
    last_of_each_app = dict(sorted(migrations))
    MigrationExecutor(connection).migrate(list(last_of_each_app.items()))


@contextmanager
def _one_snapshot() -> Iterator[None]:
    """Reads from one snapshot. A caller already in a transaction must have locked the database."""
    is_locked, tables = connection.in_atomic_block, copying.every_table()
    with transaction.atomic(), connection.cursor() as cursor:
        if not is_locked:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            # Lock before taking the snapshot, or tables that a restore truncates would look empty.
            cursor.execute(f"LOCK TABLE {tables} IN ACCESS SHARE MODE")
        yield


@contextmanager
def _reading(file: Path) -> Iterator[sqlite3.Connection]:
    if not file.is_file():
        raise Refused(f"There is no file {file}.")
    with closing(sqlite_guard.read_only(file)) as database:
        tables = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'tables_table'")
        if tables.fetchone() is None:
            raise Refused(f"{file} is not a database of Midnight's.")
        yield database
