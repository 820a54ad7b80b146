"""Django's `migrate`, which first makes the data folder and its key, or reaches PostgreSQL."""

import os
from typing import Any

import psycopg
from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import DatabaseError, connection

from midnight import data, environment

# Any number, as long as every process takes the same lock.
MIGRATING = 1424


class Command(migrate.Command):
    def execute(self, *args: Any, **options: Any) -> None:
        # Before Django's checks, which use the database too.
        if connection.vendor == "sqlite":
            _prepare_the_folder()
            super().execute(*args, **options)
            return
        _reach_postgresql()
        # Processes that start together take turns, and all but the first find nothing to do.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
            try:
                super().execute(*args, **options)
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATING])


def _prepare_the_folder() -> None:
    try:
        key = data.prepare(settings.DATA_DIR)
        settings.SECRET_KEY = environment.read(os.environ).secret_key or key
        connection.ensure_connection()
    except (OSError, DatabaseError) as error:
        reason = getattr(error, "strerror", None) or error
        raise CommandError(
            f"Cannot keep data in {settings.DATA_DIR}: {reason}. "
            "Set MIDNIGHT_DATA to a folder that you can write to."
        ) from error


def _reach_postgresql() -> None:
    # Not through the pool, which would only say that it had timed out.
    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        reason = str(error).partition("\n")[0]
        raise CommandError(f"Cannot use the database in DATABASE_URL: {reason}") from error
