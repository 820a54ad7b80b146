"""What players have answered, what puzzles are rated, and what a record keeps of old tables."""

from django.db import models

from tables.models import Player


class Record(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="record")
    # Both are None until a first answer.
    rating = models.FloatField(null=True)
    deviation = models.FloatField(null=True)
    # The secret in its public address, if it has one.
    link = models.CharField(max_length=32, unique=True, null=True, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"the record of {self.player_id}"


class PuzzleRating(models.Model):
    """A puzzle that nobody has answered has no row, and is rated at its first difficulty."""

    puzzle = models.CharField(primary_key=True, max_length=32)
    rating = models.FloatField()
    deviation = models.FloatField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.puzzle


class Daily(models.Model):
    """One player's go at one day's puzzles. It repeats their answers' marks, for counting."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="dailies", db_index=False)
    day = models.DateField()
    # The first letter of each.
    marks = models.CharField(max_length=6, default="")
    # When it was begun, if that was not after its day.
    begun_in_time = models.DateTimeField(null=True)
    # How many were best, once it is finished.
    score = models.PositiveSmallIntegerField(null=True)
    in_streak = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="daily_once", fields=["player", "day"])]
        indexes = [models.Index(name="scores_of_a_day", fields=["day", "score"])]

    def __str__(self) -> str:
        return f"{self.day} by {self.player_id}"


class Answer(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="answers", db_index=False)
    puzzle = models.CharField(max_length=32)
    # A Daily's date, "0" for the stream's rated try, or the number of a later try.
    attempt = models.CharField(max_length=10)
    daily = models.ForeignKey(Daily, models.CASCADE, related_name="answers", null=True)
    keep = models.CharField(max_length=6)
    mark = models.CharField(max_length=5)
    # What it did to the player's rating. Only the first answer to a puzzle of the pool is rated.
    gain = models.SmallIntegerField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="answer_once", fields=["player", "puzzle", "attempt"]),
            models.UniqueConstraint(
                name="rated_once",
                fields=["player", "puzzle"],
                condition=models.Q(gain__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.puzzle} by {self.player_id}"


class Miss(models.Model):
    """A puzzle, or a mistake from My hands, that comes back."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="misses", db_index=False)
    puzzle = models.CharField(max_length=32)
    missed_on = models.DateField()
    # How often it has been got right since.
    passes = models.PositiveSmallIntegerField(default=0)
    # None once it has been learnt.
    due = models.DateField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="miss_once", fields=["player", "puzzle"])]

    def __str__(self) -> str:
        return f"{self.puzzle}, missed on {self.missed_on}"


class TableTally(models.Model):
    """What a player did at one table, up to a version. It outlives the table."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tallies", db_index=False)
    table_id = models.BigIntegerField()
    version = models.PositiveIntegerField(default=0)
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    # How many hands ended on each score.
    scores = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="tally_once", fields=["player", "table_id"])]

    def __str__(self) -> str:
        return f"table {self.table_id} for {self.player_id}"
