"""Copying every row from one database to another, whichever kind each is."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.db.utils import ConnectionHandler

_ROWS_AT_ONCE = 5000


@contextmanager
def attached(file: Path) -> Iterator[str]:
    """Yields a database alias under which this thread can use that SQLite file."""
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    alias = "attached"
    handler = ConnectionHandler({DEFAULT_DB_ALIAS: {}, alias: sqlite})
    connections[alias] = handler[alias]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


def applied_migrations(alias: str = DEFAULT_DB_ALIAS) -> set[tuple[str, str]]:
    return set(MigrationRecorder(connections[alias]).applied_migrations())


def known_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).disk_migrations)


def every_table() -> str:
    """Lists all tables for LOCK TABLE, in reverse order so that the ones moves use come first."""
    database = connections[DEFAULT_DB_ALIAS]
    tables = database.introspection.django_table_names(only_existing=True)
    return ", ".join(map(database.ops.quote_name, sorted(tables, reverse=True)))


def copy_rows(source: str, target: str) -> None:
    """Replaces all rows in `target`, in the caller's transaction. The migrations must match."""
    state = MigrationLoader(None).project_state(list(applied_migrations(source)))
    models, database = state.apps.get_models(include_auto_created=True), connections[target]
    tables = [model._meta.db_table for model in models]
    # Sequences are not reset, so that a running server never sees an id reused.
    database.ops.execute_sql_flush(database.ops.sql_flush(no_style(), tables))
    for model in models:
        _copy_table(model, source, target)
    if database.vendor == "postgresql":
        _advance_sequences(target)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    """Uses plain SQL, because `bulk_create` would overwrite every `auto_now` field."""
    database, fields = connections[target], model._meta.concrete_fields
    quoted = database.ops.quote_name
    insert = "INSERT INTO {} ({}) VALUES ({})".format(
        quoted(model._meta.db_table),
        ", ".join(quoted(str(field.column)) for field in fields),
        ", ".join(["%s"] * len(fields)),
    )
    everything = model._base_manager.using(source).order_by("pk")
    rest = rows = everything.values_list(*(field.attname for field in fields))
    key = fields.index(model._meta.pk)

    def prepared(row: tuple[Any, ...]) -> list[Any]:
        pairs = zip(fields, row, strict=True)
        return [field.get_db_prep_save(value, database) for field, value in pairs]

    with database.cursor() as cursor:
        while batch := list(rest[:_ROWS_AT_ONCE]):
            cursor.executemany(insert, list(map(prepared, batch)))
            rest = rows.filter(pk__gt=batch[-1][key])


def _advance_sequences(alias: str) -> None:
    """Moves PostgreSQL's sequences past the copied ids. SQLite does that by itself."""
    database = connections[alias]
    with database.cursor() as cursor:
        for sequence in database.introspection.sequence_list():
            table, column = (database.ops.quote_name(sequence[it]) for it in ("table", "column"))
            cursor.execute(
                f"SELECT setval(%s, greatest(nextval(%s), max({column}))) FROM {table}",
                [sequence["name"]] * 2,
            )
