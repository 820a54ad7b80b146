"""A club, its people and its seasons. Seasons hold copies of results, so they outlive tables."""

import hashlib

import msgspec
from django.db import models
from django.db.models import Q
from django.urls import reverse

from clubs.schedule import Schedule
from tables.friends.rules.state import Options
from tables.models import Player, Table
from tables.rules.seating.state import AWAY_MINUTES

CODE_LENGTH = 8


class Clubs(models.QuerySet["Club"]):
    def not_deleted(self) -> "Clubs":
        return self.filter(code__isnull=False)


class Club(models.Model):
    name = models.TextField()
    crest = models.CharField(max_length=16)
    # None once the club is deleted. Its rows are then removed in batches.
    code = models.CharField(max_length=CODE_LENGTH, unique=True, null=True, blank=True)
    # The codes that were replaced. They still work for members, who may have saved any of them.
    former_codes = models.JSONField(default=list)
    # An idempotency key from the founding form, so that a form sent twice founds one club.
    token = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # Counts changes, so that an open page can ask cheaply whether it is out of date.
    revision = models.PositiveBigIntegerField(default=0)

    needs_approval = models.BooleanField(default=False)
    nights = models.JSONField(default=dict)
    rules = models.JSONField(default=dict)
    away_minutes = models.PositiveSmallIntegerField(default=AWAY_MINUTES[0])

    objects = Clubs.as_manager()

    class Meta:
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def options(self) -> Options:
        return msgspec.convert(self.rules, Options)

    @property
    def schedule(self) -> Schedule:
        return msgspec.convert(self.nights, Schedule)

    @property
    def season(self) -> "Season":
        """The current season."""
        return self.seasons.latest("number")


class Role(models.TextChoices):
    FOUNDER = "founder"
    MEMBER = "member"
    ASKING = "asking"
    # Anyone else: someone who has left, a player who never joined, a mere name, or a bot.
    GUEST = "guest"


MEMBERS = (Role.FOUNDER, Role.MEMBER)


class People(models.QuerySet["Person"]):
    def members(self) -> "People":
        """Longest-standing first."""
        return self.filter(role__in=MEMBERS).order_by("since", "id")

    def asking(self) -> "People":
        return self.filter(role=Role.ASKING).order_by("since", "id")


class Person(models.Model):
    """Anyone whom a club knows of. A guest who joins keeps this row, and so their results."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="people")
    player = models.ForeignKey(Player, models.PROTECT, related_name="club_roles", null=True)
    role = models.CharField(max_length=8, choices=Role, default=Role.GUEST)
    # When they became a member, or asked to.
    since = models.DateTimeField(auto_now_add=True)
    # The founder removed them or turned them down, so they must ask even if others need not.
    barred = models.BooleanField(default=False)

    # Only for people without a player. `key` identifies the same guest from night to night.
    key = models.TextField(blank=True)
    name = models.TextField(blank=True)
    colour = models.CharField(max_length=16, blank=True)
    bot = models.CharField(max_length=16, blank=True)

    objects = People.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="in_a_club_once", fields=["club", "player"]),
            models.UniqueConstraint(
                name="guest_once", fields=["club", "key"], condition=~Q(key="")
            ),
            models.UniqueConstraint(
                name="one_founder", fields=["club"], condition=Q(role=Role.FOUNDER)
            ),
            models.CheckConstraint(
                name="members_are_players", condition=Q(role=Role.GUEST) | Q(player__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return self.player.name if self.player else self.name

    @staticmethod
    def key_of_forgotten(player: str) -> str:
        """The key that matches a forgotten player to games that end later. It hides their id."""
        return f"forgotten:{hashlib.sha256(player.encode()).hexdigest()[:16]}"

    @property
    def is_member(self) -> bool:
        return self.role in MEMBERS

    @property
    def is_founder(self) -> bool:
        return self.role == Role.FOUNDER

    @property
    def is_asking(self) -> bool:
        return self.role == Role.ASKING


class ClubTable(models.Model):
    """A table that a member started for the club."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="club_table")
    club = models.ForeignKey(Club, models.CASCADE, related_name="tables")
    # None for a table from before this was recorded.
    opened_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"table {self.table} of {self.club}"


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="season_once", fields=["club", "number"])]

    def __str__(self) -> str:
        return f"Season {self.number}"


class Night(models.Model):
    """The games that were played at one table in one sitting."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="nights")
    # When its first game ended.
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"night of {self.at:%Y-%m-%d}"


class Game(models.Model):
    """A finished game. The fields from `number` on are copied from its `Result`."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="games")
    # None once the table has been pruned.
    table = models.ForeignKey(
        Table, models.SET_NULL, related_name="club_games", null=True, db_index=False
    )
    # The member who added it from their phone. None for a game at the club's own table.
    added_by = models.ForeignKey(Person, models.RESTRICT, related_name="added", null=True)
    number = models.PositiveIntegerField()
    ended_at = models.DateTimeField()
    terms = models.TextField()
    rounds = models.PositiveIntegerField()
    for_chips = models.BooleanField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="game_once", fields=["table", "number"])]

    def __str__(self) -> str:
        return f"game that ended {self.ended_at:%Y-%m-%d %H:%M}"


class Placing(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="placings", db_index=False)
    seat = models.PositiveIntegerField()
    person = models.ForeignKey(Person, models.RESTRICT, related_name="placings")
    # For a guest who is only a name: the player who typed it.
    named_by = models.ForeignKey(Player, models.SET_NULL, related_name="+", null=True)
    total = models.BigIntegerField()
    won = models.BooleanField()
    largest_pot = models.BigIntegerField(default=0)
    perfect_hands = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="placing_once", fields=["game", "seat"])]

    def __str__(self) -> str:
        return f"seat {self.seat} in the {self.game}"
