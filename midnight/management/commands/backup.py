"""`manage.py backup FILE`."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from midnight.management.sqlite import dated, sqlite_file
from midnight.upkeep import backups


class Command(BaseCommand):
    help = "Copy the SQLite database to one file. It is safe while serving."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or a folder to put a dated one in")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with sqlite_file(f"Cannot back up to {file}") as database:
            file = dated(file, "midnight") if file.is_dir() else file
            backups.back_up(database, file)
        self.stdout.write(f"Backed up to {file}")
