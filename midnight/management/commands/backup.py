"""`manage.py backup [PLACE]`."""

import os
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from midnight.management.failures import as_command_error
from midnight.upkeep import automatic_backups, backups


class Command(BaseCommand):
    help = "Copy the database to one file. It is safe while serving."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "place",
            nargs="?",
            help="a new file, or a folder/ to put a dated one in; default: with the daily backups",
        )

    def handle(self, *args: Any, place: str | None, **options: Any) -> None:
        with as_command_error(f"Cannot back up to {place or automatic_backups.folder()}"):
            file = _back_up_to(place) if place else automatic_backups.make(automatic_backups.DAILY)
        self.stdout.write(f"Backed up to {file}")


def _back_up_to(place: str) -> Path:
    file = Path(place)
    if place.endswith(("/", os.sep)):
        file.mkdir(mode=0o700, parents=True, exist_ok=True)
    backups.back_up(file := backups.dated(file, "midnight") if file.is_dir() else file)
    return file
