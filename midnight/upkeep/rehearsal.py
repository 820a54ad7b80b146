"""The restore steps that run on a sandboxed copy of the backup, before anything is replaced."""

import io
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import DatabaseError, connection, transaction
from django.db.models import F

from midnight.upkeep import carrying_over, copying, resuming
from tables.models import Player, Revocation, Table
from tables.rules.values import Refused
from tables.storage import codec

# More moves than a table makes between two backups.
_VERSIONS_AHEAD = 100_000


def has_revocations() -> bool:
    """Whether the backup has the Revocation table. If not, some revocations went unrecorded."""
    return Revocation._meta.db_table in connection.introspection.table_names()


def check(audit: bool) -> None:
    """Migrates the copy, and checks it. Raises Refused, with the reason."""
    try:
        # Use Django's own command, since ours would back the copy up first.
        call_command(migrate.Command(), interactive=False, verbosity=0)
    except Exception as error:
        raise Refused(f"It cannot be migrated: {error}") from error
    _require_every_column()
    if Table.objects.filter(format__gt=codec.FORMAT).exists():
        raise Refused("It has games from a later version of Midnight. Upgrade first.")
    if audit:
        _require_a_clean_audit()


def bring_up_to_date(replaced: Path | None) -> bool:
    """Updates the copy from the database being replaced. Returns whether revocations carried over.

    They cannot if that database is missing, unreadable, or new and so knows none of the players.
    """
    present = _read(replaced) if replaced else None
    players = set(Player.objects.values_list("id", flat=True))
    # An open page ignores any version that is not above the one that it shows.
    with transaction.atomic():
        if present is None:
            Table.objects.update(version=F("version") + _VERSIONS_AHEAD)
        for code, version in present.versions.items() if present else ():
            Table.objects.filter(code=code, version__lt=version).update(version=version)
        resuming.resume()
    if present:
        carrying_over.apply(present)
    return present is not None and (present.knows_any_of(players) or not players)


def _read(replaced: Path) -> carrying_over.ReplacedDatabase | None:
    try:
        with copying.attached(replaced) as alias:
            return carrying_over.read(alias)
    except DatabaseError:
        return None


def _require_every_column() -> None:
    """Checks the real schema, because `migrate` trusts the record of applied migrations."""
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
