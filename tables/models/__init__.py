"""The database is the source of truth: nothing is shown before it is committed."""

from tables.models.devices import Device, DeviceLink, RecoveryKey
from tables.models.history import Event, Transfer
from tables.models.notifications import PushKey, SentNotice, Subscription
from tables.models.players import Player
from tables.models.revocations import Revocation
from tables.models.running import Connection, Lease, Uptime
from tables.models.tables import Roster, Seat, Table

__all__ = [
    "Connection",
    "Device",
    "DeviceLink",
    "Event",
    "Lease",
    "Player",
    "PushKey",
    "RecoveryKey",
    "Revocation",
    "Roster",
    "Seat",
    "SentNotice",
    "Subscription",
    "Table",
    "Transfer",
    "Uptime",
]
