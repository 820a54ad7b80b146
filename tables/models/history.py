"""What happened, and the chips that it moved. Rows are only ever added."""

from django.db import models

from tables.models.tables import Table


class Event(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="events", db_index=False)
    version = models.PositiveIntegerField()
    position = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=32)
    data = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="event_once", fields=["table", "version", "position"])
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

    def __str__(self) -> str:
        return f"{self.amount} from {self.source} to {self.target}"
