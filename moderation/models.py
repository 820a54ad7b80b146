"""What moderators work on, and what they did.

Players, tables and clubs are named by id and code, never by a foreign key, so these rows outlive
them and never stand in the way of deleting one.
"""

from django.db import models
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext_lazy

from tables.rules import codes

MOMENT = "j M Y, H:i e"


class Report(models.Model):
    class Reason(models.TextChoices):
        NAME = "name", gettext_lazy("Offensive name")
        STALLING = "stalling", gettext_lazy("Holding up the game")
        PESTERING = "pestering", gettext_lazy("Pestering")
        OTHER = "other", gettext_lazy("Something else")

    created_at = models.DateTimeField("sent", auto_now_add=True)
    code = models.CharField("table", max_length=codes.LENGTH)
    reporter = models.CharField(max_length=32)
    reporter_name = models.TextField("reported by")
    reason = models.CharField(max_length=16, choices=Reason)
    note = models.TextField(blank=True)

    # Set only in a report on a club's name, which has no player and no table.
    club = models.PositiveBigIntegerField(null=True)
    player = models.CharField(max_length=32)
    # These three are as they were when the report was sent.
    name = models.TextField()
    earlier_names = models.JSONField(default=list)
    happened = models.JSONField(default=list)

    # The first thing that a moderator did about it. Until then, the report is in the queue.
    outcome = models.ForeignKey("Action", models.PROTECT, null=True, db_index=False)

    class Meta:
        default_permissions = ["view"]
        indexes = [
            models.Index(name="report_queue", fields=["id"], condition=models.Q(outcome=None)),
            models.Index(name="reports_by", fields=["reporter", "created_at"]),
            models.Index(name="reports_about", fields=["player", "-id"]),
            models.Index(name="reports_at", fields=["code", "-id"]),
            models.Index(name="reports_on_clubs", fields=["club", "-id"]),
        ]

    def __str__(self) -> str:
        return f"Report on {self.name}"


class Bans(models.QuerySet["Ban"]):
    def in_force(self) -> "Bans":
        return self.filter(models.Q(until=None) | models.Q(until__gt=timezone.now()))


class Ban(models.Model):
    player = models.CharField(max_length=32, unique=True)
    # A copy of the player's name, which remains if the player is deleted.
    name = models.TextField()
    until = models.DateTimeField(null=True)

    objects = Bans.as_manager()

    class Meta:
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"Ban on {self.name}"

    @property
    def term(self) -> str:
        return f"until {format_date(self.until, MOMENT)}" if self.until else "for good"


class RefusedWord(models.Model):
    # Normalised by `words.read_word`.
    word = models.TextField(unique=True)

    class Meta:
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.word


class Site(models.Model):
    """What the site says of itself. There is one row at most."""

    operator = models.TextField(blank=True)
    contact = models.TextField(blank=True)
    notice = models.TextField(blank=True)
    notice_until = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "site"
        default_permissions = ["view"]

    def __str__(self) -> str:
        return "The site"

    @classmethod
    def load(cls) -> "Site":
        return cls.objects.first() or cls()

    @classmethod
    def change(cls, **fields: object) -> None:
        cls.objects.update_or_create(id=1, defaults=fields)

    @property
    def notice_in_force(self) -> str:
        return self.notice if self.notice_until and self.notice_until > timezone.now() else ""


class Action(models.Model):
    """One line of the log. Rows are only ever added."""

    created_at = models.DateTimeField("when", auto_now_add=True)
    moderator = models.TextField("who")
    what = models.TextField()
    reason = models.TextField("why")
    player = models.CharField(max_length=32, blank=True)
    code = models.CharField(max_length=codes.LENGTH, blank=True)
    club = models.PositiveBigIntegerField(null=True)
    # The form's idempotency token, so that a form submitted twice acts once.
    token = models.UUIDField(unique=True)

    class Meta:
        verbose_name_plural = "log"
        default_permissions = ["view"]
        permissions = [
            ("dismiss_report", "Can dismiss a report"),
            ("unlist_table", "Can unlist a table"),
            ("close_table", "Can close a table"),
            ("remove_player", "Can remove a player from a table"),
            ("reset_name", "Can reset a name"),
            ("ban_player", "Can ban a player"),
            ("lift_ban", "Can lift a ban"),
            ("adjust_wallet", "Can adjust a wallet"),
            ("refuse_words", "Can refuse words in names"),
            ("allow_word", "Can allow a refused word again"),
            ("rename_club", "Can rename a club"),
            ("remove_club", "Can delete a club"),
            ("post_notice", "Can post a notice"),
            ("remove_notice", "Can take a notice down"),
            ("edit_about", "Can edit the About page"),
        ]
        indexes = [
            models.Index(name="actions_about", fields=["player", "-id"]),
            models.Index(name="actions_at", fields=["code", "-id"]),
            models.Index(name="actions_on_clubs", fields=["club", "-id"]),
        ]

    def __str__(self) -> str:
        return self.what
