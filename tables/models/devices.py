"""A player's browsers, and the secrets that add another one. Only hashes are stored."""

from django.db import models
from django.utils import timezone

from tables.models.players import Player


class Device(models.Model):
    """A player has no rows here until they first ask for a link or a recovery key."""

    BY_KEY = "key"

    # A hash of the cookie. For a player's first browser, it equals the player's id.
    id = models.CharField(primary_key=True, max_length=32)
    # Empty once signed out. Not a foreign key, because a ban outlives a deleted Player.
    player = models.CharField(max_length=32, db_index=True)
    # Such as "iPhone · Safari".
    label = models.CharField(max_length=48)
    # The device whose link it used, or BY_KEY. Empty for a first device, and where it is not known.
    added_by = models.CharField(max_length=32, default="")
    created_at = models.DateTimeField(auto_now_add=True)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label or "A browser"


class DeviceLink(models.Model):
    """A link and its short code. Using either deletes the row."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    secret = models.CharField(max_length=64, unique=True)
    code = models.CharField(max_length=64, unique=True)
    made_by = models.CharField(max_length=32, default="")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"device link {self.pk}"


class RecoveryKey(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    secret = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"recovery key {self.pk}"
