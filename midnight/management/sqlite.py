"""What `backup` and `restore` share."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone

from tables.rules.values import Refused


@contextmanager
def sqlite_file(failure: str) -> Iterator[Path]:
    """Gives the database's file, and turns whatever goes wrong into one line."""
    if connection.vendor != "sqlite":
        raise CommandError("This is for SQLite. With PostgreSQL, use pg_dump and pg_restore.")
    try:
        yield Path(connection.settings_dict["NAME"])
    except Refused as refusal:
        raise CommandError(refusal) from None
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"{failure}: {getattr(error, 'strerror', None) or error}.") from None


def dated(folder: Path, name: str) -> Path:
    return folder / f"{name}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
