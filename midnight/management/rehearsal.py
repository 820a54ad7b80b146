"""Tries a copy of a backup as the site's database, before anything is replaced by it."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection

from tables.models import Table
from tables.rules.values import Refused
from tables.storage import codec


def rehearse(copy: Path, *, audit: bool) -> None:
    """Migrates the copy, and checks it. Raises Refused, with the reason."""
    with _as_the_database(copy):
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except Exception as error:
            raise Refused(f"It cannot be migrated: {error}") from error
        _require_every_column()
        if Table.objects.filter(format__gt=codec.FORMAT).exists():
            raise Refused("It has games from a later version of Midnight. Upgrade first.")
        if audit:
            _require_a_clean_audit()


def _require_every_column() -> None:
    """`migrate` believes the database's own record of what has been applied."""
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            table, fields = model._meta.db_table, model._meta.concrete_fields
            cursor.execute("SELECT name FROM pragma_table_info(%s)", [table])
            if not (columns := {name for (name,) in cursor.fetchall()}):
                raise Refused(f"It lacks the table {table}.")
            if lacking := [field.column for field in fields if field.column not in columns]:
                raise Refused(f"It lacks the column {table}.{lacking[0]}.")


def _require_a_clean_audit() -> None:
    try:
        call_command("audit", stdout=(faults := io.StringIO()))
    except CommandError as error:
        first = faults.getvalue().partition("\n")[0]
        raise Refused(f"{error} {first} To take it as it is, add --despite-audit.") from error


@contextmanager
def _as_the_database(file: Path) -> Iterator[None]:
    """As Django's test runner does it."""
    real = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = file
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = real
