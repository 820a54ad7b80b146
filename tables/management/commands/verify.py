"""`manage.py verify FILE`: check a round's downloaded record, with no database."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize

from tables.proof.record import LONGEST, faults, read_record
from tables.rules.values import Refused


class Command(BaseCommand):
    help = "Check that every die of a round follows from its seed, and the seed from its hash."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a record saved from Check these dice")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as source:
                record = read_record(source.read(LONGEST + 1))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Refused as refusal:
            raise CommandError(refusal) from None
        if found := list(faults(record)):
            self.stdout.write("\n".join(found))
            raise CommandError(f"Round {record.round} fails the check.")
        if not (rolls := len(record.all_rolls)):
            raise CommandError(f"Round {record.round} has no rolls, so there are no dice to check.")
        self.stdout.write(
            f"Round {record.round} checks out: {rolls} roll{pluralize(rolls)} recomputed from a "
            f"seed whose hash is\n{record.hash}\nCompare that with the hash shown before the round."
        )
        if record.parts[1:]:
            self.stdout.write("A restore from a backup gave it a new seed in mid-round.")
