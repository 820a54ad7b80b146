"""Django's `migrate`, which first makes the data folder and the secret key."""

from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import DatabaseError, connection

from midnight import data


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        try:
            settings.SECRET_KEY = data.prepare(settings.DATA_DIR)
            connection.ensure_connection()
        except (OSError, DatabaseError) as error:
            reason = getattr(error, "strerror", None) or error
            raise CommandError(
                f"Cannot keep data in {settings.DATA_DIR}: {reason}. "
                "Set MIDNIGHT_DATA to a folder that you can write to."
            ) from error
        super().handle(*args, **options)
