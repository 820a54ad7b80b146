"""The database, which is the truth: nothing is shown before it is here."""

from tables.models.history import Event, Transfer
from tables.models.players import Player
from tables.models.running import Connection, Uptime
from tables.models.tables import Seat, Table

__all__ = ["Connection", "Event", "Player", "Seat", "Table", "Transfer", "Uptime"]
