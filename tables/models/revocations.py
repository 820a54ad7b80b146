"""A log of permanent revocations, so that restoring a backup does not undo them."""

from uuid import uuid4

from django.db import models


class Revocation(models.Model):
    """Rows are only ever added. A restore replays those that its backup lacks."""

    class Kind(models.TextChoices):
        # Each value describes what `subject` holds.
        DEVICE = "device id"
        KEY = "key hash"
        FORGOTTEN = "player id"
        NAME = "player id and new name"
        BAN = "unbanned player id"
        RECORD_LINK = "record link"
        CLUB_LINK = "club code"
        SUBSCRIPTION = "subscription id"
        MEMBER = "club token and player id"

    # Random, so that two databases never give one id to different rows.
    id = models.UUIDField(primary_key=True, default=uuid4)
    kind = models.CharField(max_length=32)
    subject = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"revocation of a {self.kind}"

    @classmethod
    def record(cls, kind: Kind, subject: str) -> None:
        """Call it in the transaction that makes the change."""
        cls.objects.create(kind=kind, subject=subject)
