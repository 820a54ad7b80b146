"""Copies of the SQLite database, each way by its own backup API, which sees only whole commits."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db.migrations.loader import MigrationLoader

from tables.rules.values import Refused

# More moves than any table makes while a restore runs.
VERSIONS_AHEAD = 10_000


def back_up(database: Path, file: Path) -> None:
    """Raises Refused, OSError or sqlite3.Error, and then there is no such file."""
    if file.exists():
        raise Refused(f"{file} exists already, and a backup replaces nothing.")
    with _draft_of(database, file.parent) as (copy, draft):
        copy.close()
        draft.replace(file)


def restore(file: Path, database: Path) -> None:
    """In one transaction, so a server that is running sees the old data and then the new."""
    with (
        _draft_of(file, database.parent) as (copy, _),
        closing(sqlite3.connect(database, timeout=60)) as live,
    ):
        with copy:
            # Their sockets are long closed, and the pages that are open now must start afresh.
            copy.execute("DELETE FROM tables_connection")
            if _is_ours(live):
                _count_on_from(live, copy)
        copy.backup(live)


@contextmanager
def copy_of(file: Path, folder: Path) -> Iterator[Path]:
    """A copy in that folder, which is deleted afterwards."""
    with _draft_of(file, folder) as (copy, draft):
        copy.close()
        yield draft


def require_whole(file: Path) -> None:
    """Raises Refused or sqlite3.Error."""
    with _reading(file) as backup:
        if backup.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise Refused(f"{file} is damaged.")
        applied = set(backup.execute("SELECT app, name FROM django_migrations"))
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise Refused(f"{file} is from a later version of Midnight. Upgrade first.")


def _count_on_from(live: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """A running server must never meet an id or a version again with another meaning."""
    copy.executemany(
        "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?",
        live.execute("SELECT seq + ?, name FROM sqlite_sequence", [VERSIONS_AHEAD]),
    )
    copy.executemany(
        "UPDATE tables_table SET version = max(version, ?) WHERE code = ?",
        live.execute("SELECT version + ?, code FROM tables_table", [VERSIONS_AHEAD]),
    )


def _is_ours(database: sqlite3.Connection) -> bool:
    tables = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'tables_table'")
    return tables.fetchone() is not None


@contextmanager
def _reading(file: Path) -> Iterator[sqlite3.Connection]:
    if not file.is_file():
        raise Refused(f"There is no file {file}.")
    with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as database:
        if not _is_ours(database):
            raise Refused(f"{file} is not a database of Midnight's.")
        yield database


@contextmanager
def _draft_of(file: Path, folder: Path) -> Iterator[tuple[sqlite3.Connection, Path]]:
    with _reading(file) as source, tempfile.TemporaryDirectory(dir=folder) as drafts:
        # It holds the secrets from which the tables' dice follow.
        (draft := Path(drafts) / "draft").touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            yield copy, draft
