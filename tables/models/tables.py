"""The snapshot is a table's whole state. Other columns and Seat rows copy parts for queries."""

from typing import Any

from django.db import models

from tables.models.players import Player
from tables.rules import codes
from tables.rules.values import PlayerId


class Tables(models.QuerySet["Table"]):
    def where_present(self, player: PlayerId) -> "Tables":
        """The tables where the player is seated or has asked for a seat, newest first."""
        # A subquery and not a join, because a player with guests has several seats at one table.
        seats = Seat.objects.filter(player=player, present=True).values("table")
        return self.filter(id__in=seats).order_by("-id")


class Table(models.Model):
    code = models.CharField(max_length=codes.LENGTH, unique=True)
    game = models.CharField(max_length=16)
    secret = models.BinaryField(max_length=32)
    created_at = models.DateTimeField(auto_now_add=True)

    format = models.PositiveSmallIntegerField()
    version = models.PositiveIntegerField(default=0)
    snapshot = models.TextField()
    # Empty unless part of the snapshot is in a Roster row.
    roster_hash = models.CharField(max_length=32, default="", db_default="")
    # How many seconds this table's clock is behind table time. See `tables.live.waiting`.
    held_for = models.FloatField(default=0, db_default=0)

    due_at = models.FloatField(null=True, db_index=True)
    listed = models.BooleanField(default=False)
    attended = models.BooleanField(default=False)
    # Its history is being deleted in batches. Lookups and audits skip it.
    deleting = models.BooleanField(default=False)

    # Not a column. The codec keeps the state that it last put here, which the database may lack.
    unsaved: Any = None

    objects = Tables.as_manager()

    class Meta:
        indexes = [
            models.Index(
                name="find_a_table",
                fields=["game", "-attended", "-id"],
                condition=models.Q(listed=True),
            )
        ]

    def __str__(self) -> str:
        return self.code


class Roster(models.Model):
    """The part of a snapshot that lists everyone who has had a seat, once many have left.

    It has a row of its own so that a move neither reads nor writes it.
    """

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    hash = models.CharField(max_length=32)
    data = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"roster of {self.table}"


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    # Seated now, or asking to be.
    present = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(name="seat_number", fields=["table", "number"])]

    def __str__(self) -> str:
        return f"seat {self.number} at {self.table}"
