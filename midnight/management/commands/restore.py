"""`manage.py restore FILE`."""

import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from midnight import data
from midnight.management.rehearsal import rehearse
from midnight.management.sqlite import dated, sqlite_file
from midnight.upkeep import backups
from tables.rules.values import Refused


class Command(BaseCommand):
    help = "Put a backup in place of the SQLite database, which is kept. It is safe while serving."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` made")
        parser.add_argument(
            "--despite-audit", action="store_true", help="take it though its chips do not add up"
        )

    def handle(self, *args: Any, file: Path, despite_audit: bool = False, **options: Any) -> None:
        with sqlite_file(f"Cannot restore {file}") as database:
            backups.require_whole(file)
            data.prepare(settings.DATA_DIR)
            with backups.copy_of(file, database.parent) as copy:
                try:
                    rehearse(copy, audit=not despite_audit)
                except Refused as fault:
                    raise Refused(f"{file} is not restored. {fault}") from fault
                kept = _keep(database) if database.exists() else None
                backups.restore(copy, database)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"What it replaced is in {kept}")


def _keep(database: Path) -> Path:
    kept = dated(database.parent, "before-restore")
    try:
        backups.require_whole(database)
        backups.back_up(database, kept)
    except sqlite3.OperationalError:
        raise
    except (Refused, sqlite3.DatabaseError):
        # It is too damaged to be written over, which may be why it is being restored.
        for file in database.parent.glob(f"{database.name}*"):
            file.replace(f"{kept}{file.name.removeprefix(database.name)}")
    return kept
