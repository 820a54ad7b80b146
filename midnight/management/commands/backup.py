"""`manage.py backup PLACE`."""

import os
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from midnight.management.sqlite import dated, sqlite_file
from midnight.upkeep import backups


class Command(BaseCommand):
    help = "Copy the SQLite database to one file. It is safe while serving."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("place", help="a new file, or a folder/ to put a dated one in")

    def handle(self, *args: Any, place: str, **options: Any) -> None:
        file = Path(place)
        with sqlite_file(f"Cannot back up to {place}") as database:
            if place.endswith(("/", os.sep)):
                file.mkdir(mode=0o700, parents=True, exist_ok=True)
            file = dated(file, "midnight") if file.is_dir() else file
            backups.back_up(database, file)
        self.stdout.write(f"Backed up to {file}")
