"""`manage.py audit`: prove that no chip was made or lost."""

from pathlib import Path

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.template.defaultfilters import pluralize

from tables import audit
from tables.models import Table


class Command(BaseCommand):
    help = "Check that every table's nets and pot match its transfers and add up to zero."

    def handle(self, *args: object, **options: object) -> None:
        try:
            codes = _codes()
        except DatabaseError as error:
            raise CommandError(f"No tables to read: {error}. Is MIDNIGHT_DATA right?") from error
        faults = [f"Table {code}: {fault}." for code in codes for fault in audit.faults(code)]
        faults += audit.faults_of_banks()
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            raise CommandError(f"The audit found {len(faults)} fault{pluralize(len(faults))}.")
        self.stdout.write(f"Audited {len(codes)} table{pluralize(len(codes))}: every chip adds up.")


def _codes() -> list[str]:
    # SQLite would make an empty database wherever it was sent to look for one.
    if (
        connection.vendor == "sqlite"
        and not Path(file := connection.settings_dict["NAME"]).exists()
    ):
        raise DatabaseError(f"there is no {file}")
    return list(Table.objects.order_by("id").values_list("code", flat=True))
