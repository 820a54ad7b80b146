"""`manage.py restore FILE`."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from midnight.management.failures import as_command_error
from midnight.upkeep import restoring
from midnight.upkeep.resuming import MAY_HAVE_COME_BACK


class Command(BaseCommand):
    help = "Put a backup in place of the database, which is kept. It is safe while serving."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` made")
        parser.add_argument(
            "--despite-audit", action="store_true", help="take it though its chips do not add up"
        )

    def handle(self, *args: Any, file: Path, despite_audit: bool = False, **options: Any) -> None:
        with as_command_error(f"Cannot restore {file}"):
            outcome = restoring.restore(file, audit=not despite_audit)
        self.stdout.write(f"Restored {file}")
        if outcome.kept:
            self.stdout.write(f"What it replaced is in {outcome.kept}")
        if outcome.carried_over:
            self.stdout.write("Sign-outs, keys, bans, withdrawn links and Forget me carried over.")
        else:
            self.stdout.write(MAY_HAVE_COME_BACK)
        self.stdout.write("Restart any server whose /health says that the database is down.")
