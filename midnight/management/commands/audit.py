"""`manage.py audit`: prove that no chip was made or lost."""

from pathlib import Path

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.template.defaultfilters import pluralize

from midnight.upkeep.auditing import faults_at, faults_elsewhere
from tables.models import Table


class Command(BaseCommand):
    help = "Check every table's nets, pot and open bets, every wallet and every season."

    def handle(self, *args: object, **options: object) -> None:
        require_database()
        codes = list(Table.objects.order_by("id").values_list("code", flat=True))
        faults = [f"Table {code}: {fault}." for code in codes for fault in faults_at(code)]
        faults += faults_elsewhere()
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            raise CommandError(f"The audit found {len(faults)} fault{pluralize(len(faults))}.")
        self.stdout.write(f"Audited {len(codes)} table{pluralize(len(codes))}: every chip adds up.")


def require_database() -> None:
    on_sqlite, name = connection.vendor == "sqlite", connection.settings_dict["NAME"]
    try:
        # Connecting to a missing SQLite file would create an empty database.
        if on_sqlite and not Path(name).exists():
            raise DatabaseError(f"there is no {name}")
        Table.objects.exists()
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        setting = "MIDNIGHT_DATA" if on_sqlite else "DATABASE_URL"
        raise CommandError(
            f"No tables to read: {reason}. Either {setting} is wrong, or the database is damaged."
        ) from error
