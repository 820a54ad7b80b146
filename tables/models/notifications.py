"""Web Push: the site's key, the devices that have asked for notices, and what they were sent."""

from uuid import uuid4

from django.db import models

from tables.models.players import Player
from tables.models.tables import Table


class PushKey(models.Model):
    """One row, made when a player first asks. It is in the database so that backups have it."""

    pem = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "the key that signs notices"


class Subscription(models.Model):
    """A device that gets notices. A restore knows by its `id` that it has been switched off."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="subscriptions")
    device = models.CharField(max_length=32, unique=True)
    # Such as "iPhone · Safari".
    label = models.CharField(max_length=48)
    # These three come from the browser: where to post, and the keys to encrypt with.
    endpoint = models.TextField(unique=True)
    p256dh = models.TextField()
    auth = models.TextField()
    # The site as this device knows it, which push services are given as the sender.
    site = models.TextField()
    language = models.CharField(max_length=16, default="en")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"notices on {self.label}"


class SentNotice(models.Model):
    """Written before a notice is sent, so that no process sends it again."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    # What it was about, such as one turn.
    occasion = models.CharField(max_length=32)
    sent_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="notice_once", fields=["player", "table", "occasion"])
        ]

    def __str__(self) -> str:
        return f"notice of {self.occasion} at {self.table}"
