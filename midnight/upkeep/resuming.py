"""Prepares a restored database for play, whether `restore` loaded it or an operator did."""

import logging

from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Exists, OuterRef

from midnight.sqlite_guard import BACKUP_MARK
from tables.models import Connection, DeviceLink, Seat, Table
from tables.storage import store

MAY_HAVE_COME_BACK = (
    "Whatever was taken back after the backup was made may have come back: devices that were "
    "signed out, recovery keys and club links that were replaced, record links that were "
    "withdrawn, members who were removed, and players who were forgotten. Later bans are gone."
)
# Migrations are recorded in separate transactions, so equal xmins mean that pg_restore loaded them.
_FIRST_TWO_MIGRATIONS = "SELECT id, xmin::text FROM django_migrations ORDER BY id LIMIT 2"

logger = logging.getLogger(__name__)


def resume() -> None:
    """Expires connections, links and sessions, and reseeds open tables. Needs a transaction."""
    # These sockets are long closed. The sweep will update presence at their tables.
    Connection.objects.update(expires_at=0)
    # These may have been used or logged out since.
    DeviceLink.objects.all().delete()
    Session.objects.all().delete()
    seated = Seat.objects.filter(table=OuterRef("id"), present=True)
    for code in list(Table.objects.filter(Exists(seated)).values_list("code", flat=True)):
        try:
            store.reseed(store.lock(code))
        except ValueError:
            logger.warning("Table %s cannot be read, so it will roll no dice.", code)


@transaction.atomic
def resume_if_put_in_by_hand() -> bool:
    """Calls `resume` if `pg_restore` or a file copy loaded the database. Returns whether it did."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA user_version")
            if cursor.fetchone() != (BACKUP_MARK,):
                return False
            cursor.execute("PRAGMA user_version=0")
        else:
            cursor.execute(_FIRST_TWO_MIGRATIONS)
            (first, written_by), (_, second_written_by) = cursor.fetchall()
            if written_by != second_written_by:
                return False
            cursor.execute("UPDATE django_migrations SET name = name WHERE id = %s", [first])
    resume()
    return True
