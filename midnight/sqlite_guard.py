"""Stops a server from using a SQLite database that has been deleted or replaced under it.

SQLite goes on writing to the files that it has open, and the next start would not find those.
"""

import os
import sqlite3
from pathlib import Path
from typing import Any

_watched: dict[Path, os.stat_result] = {}
_held_open: list[sqlite3.Connection] = []


class DatabaseGone(sqlite3.OperationalError):
    pass


class GuardedConnection(sqlite3.Connection):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Otherwise a page would make an empty database where the real one was.
        require_in_place()
        super().__init__(*args, **kwargs)

    def commit(self) -> None:
        require_in_place()
        super().commit()


def watch(database: Path) -> None:
    """From now on, this process uses these very files or none."""
    # While one connection is open the write-ahead log stays, and no other file gets their inodes.
    _held_open.append(connection := sqlite3.connect(database))
    connection.execute("PRAGMA schema_version").fetchall()
    _watched.update({file: file.stat() for file in (database, Path(f"{database}-wal"))})


def require_in_place() -> None:
    """Raises DatabaseGone."""
    for file, known in _watched.items():
        try:
            if os.path.samestat(file.stat(), known):
                continue
            fate = "replaced"
        except OSError:
            fate = "deleted or moved"
        raise DatabaseGone(f"{file} has been {fate}. Put it back, or restart Midnight")
