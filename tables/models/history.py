"""What happened, and the chips that it moved. Rows are only ever added."""

from django.db import models

from tables.models.players import Player
from tables.models.tables import Table


class Event(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="events", db_index=False)
    version = models.PositiveIntegerField()
    position = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=32)
    format = models.PositiveSmallIntegerField()
    data = models.TextField()
    # Set only on HandEnded events, so that a player can list their own hands.
    player = models.ForeignKey(Player, models.SET_NULL, "hands", null=True, db_index=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="event_once", fields=["table", "version", "position"])
        ]
        indexes = [
            models.Index(
                name="my_hands", fields=["player", "-id"], condition=models.Q(player__isnull=False)
            ),
            models.Index(name="events_by_kind", fields=["table", "kind", "version", "position"]),
        ]

    def __str__(self) -> str:
        return f"{self.kind} at {self.table}, version {self.version}"


class Transfer(models.Model):
    event = models.ForeignKey(Event, models.PROTECT, related_name="transfers", db_index=False)
    source = models.CharField(max_length=48)
    target = models.CharField(max_length=48)
    amount = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="transfer_once", fields=["event", "source", "target"]),
            models.CheckConstraint(name="transfer_positive", condition=models.Q(amount__gt=0)),
        ]
        indexes = [
            models.Index(name="transfers_from", fields=["source", "-id"]),
            models.Index(name="transfers_to", fields=["target", "-id"]),
        ]

    def __str__(self) -> str:
        return f"{self.amount} from {self.source} to {self.target}"
