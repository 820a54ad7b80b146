"""Runtime state that server processes share, and that survives a restart."""

from django.db import models

from tables.models.tables import Table


class Lease(models.Model):
    """A process that is serving. It renews this, so it expires if that process dies."""

    process = models.CharField(primary_key=True, max_length=16)
    expires_at = models.FloatField()

    def __str__(self) -> str:
        return f"lease of process {self.process}"


class Connection(models.Model):
    """An open socket. From its first heartbeat on, it lasts as long as its process's lease."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="connections")
    # Not a foreign key: a visitor may have no Player row, and a big screen has no player.
    player = models.CharField(max_length=32, db_index=True)
    device = models.CharField(max_length=32)
    process = models.CharField(max_length=16, db_index=True)
    expires_at = models.FloatField()
    # False while its page is behind another, or its phone is locked.
    showing = models.BooleanField(default=True, db_default=True)

    def __str__(self) -> str:
        return f"connection {self.pk} to {self.table}"


class Uptime(models.Model):
    """One row: when a server was last running, and how far table time is behind the wall clock."""

    beat_at = models.FloatField()
    behind = models.FloatField(default=0)
    # The latest table time at which an outage has begun.
    furthest = models.FloatField(default=0)
    # The wall time up to which tables have had their clocks held for players who were kept waiting.
    held_until = models.FloatField(default=0, db_default=0)

    def __str__(self) -> str:
        return f"{self.behind:.0f} seconds behind"
