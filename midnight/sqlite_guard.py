"""Guards a SQLite database's files while it is served, and checkpoints them at exit.

SQLite goes on writing to files that have been deleted, replaced or written over, and the next
start would not find what it wrote. So once that has happened, nothing more is read or saved.
"""

import atexit
import os
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tables.rules.values import Translatable

# A backup has this as its `user_version`, so that one which is copied into place is noticed.
BACKUP_MARK = 1

# An integrity check slower than this many seconds is throttled to 1% of the time.
_THROTTLE_ABOVE = 0.05
# The checkpoint's timeout in seconds. The WAL cannot be truncated while a backup reads it.
_CHECKPOINT_TIMEOUT = 60
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

_watched: dict[Path, os.stat_result] = {}
_damaged, _check_lock = threading.Event(), threading.Lock()
_look_again_at = 0.0


class DatabaseGone(sqlite3.OperationalError):
    cause = "its file has been deleted or replaced"
    for_players = Translatable(
        "Midnight's data was deleted or replaced. Whoever hosts it must restart it."
    )


class DatabaseDamaged(DatabaseGone):
    cause = "its file is damaged"
    for_players = Translatable(
        "Midnight's data is damaged. Whoever hosts it must restore a backup."
    )


class GuardedConnection(sqlite3.Connection):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Otherwise connecting would create an empty database in place of a deleted one.
        require_in_place()
        super().__init__(*args, **kwargs)

    def cursor(self, *args: Any, **kwargs: Any) -> Any:
        require_in_place()
        return super().cursor(*args, **kwargs)

    def commit(self) -> None:
        require_in_place()
        super().commit()


def read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)


def is_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE


def damage_in(database: sqlite3.Connection) -> str | None:
    """Returns SQLite's first integrity error, or None. It reads the whole file."""
    try:
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return str(error)
    return None if verdict == "ok" else str(verdict).splitlines()[-1]


def watch(database: Path) -> None:
    """Records the files' identities, so that `require_in_place` notices if they are replaced."""
    # An open connection keeps the WAL file in existence, and stops both inodes being reused.
    held_open = sqlite3.connect(database, timeout=_CHECKPOINT_TIMEOUT)
    held_open.execute("PRAGMA schema_version").fetchall()
    _watched.update({file: file.stat() for file in (database, Path(f"{database}-wal"))})
    # Exit handlers run after the writing threads have ended.
    atexit.register(_checkpoint, held_open)


def require_in_place() -> None:
    """Raises DatabaseGone."""
    for file, known in _watched.items():
        try:
            fate = None if os.path.samestat(file.stat(), known) else "replaced"
        except OSError:
            fate = "deleted or moved"
        if _damaged.is_set():
            raise DatabaseDamaged(f"{file} is damaged. Restore a backup, and restart Midnight")
        if fate:
            raise DatabaseGone(f"{file} has been {fate}. Put it back, or restart Midnight")


def note_damage() -> None:
    _damaged.set()


def look_for_damage() -> None:
    """Checks integrity on a new connection, since existing ones may have good pages cached."""
    global _look_again_at
    if not _watched or time.monotonic() < _look_again_at or not _check_lock.acquire(blocking=False):
        return
    began = time.monotonic()
    try:
        with closing(read_only(next(iter(_watched)))) as fresh:
            if damage_in(fresh) or fresh.execute("PRAGMA user_version").fetchone() != (0,):
                note_damage()
    finally:
        took = time.monotonic() - began
        _look_again_at = began + 100 * took if took > _THROTTLE_ABOVE else 0
        _check_lock.release()


def _checkpoint(connection: sqlite3.Connection) -> None:
    """Moves the write-ahead log into the database, so that the one file holds everything."""
    with suppress(DatabaseGone):
        require_in_place()
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        connection.close()
