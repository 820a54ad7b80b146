"""Models for puzzle answers, ratings, and the per-table totals behind a player's record."""

from django.db import models

from tables.models import Player


class Record(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="record")
    # Both are None until a first answer.
    rating = models.FloatField(null=True)
    deviation = models.FloatField(null=True)
    # The secret in the record's public URL, or None if the record is not shared.
    link = models.CharField(max_length=32, unique=True, null=True, blank=True)
    # Their accuracy as of the hand with the id `judged_to`, if they had made enough decisions.
    accuracy = models.PositiveSmallIntegerField(null=True)
    judged_to = models.BigIntegerField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"the record of {self.player_id}"


class PuzzleRating(models.Model):
    """A puzzle's current rating. Until it is answered it has no row, and `difficulty` is used."""

    puzzle = models.CharField(primary_key=True, max_length=32)
    rating = models.FloatField()
    deviation = models.FloatField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.puzzle


class Daily(models.Model):
    """One player's attempt at one day's puzzles. Marks are copied here for fast counting."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="dailies", db_index=False)
    day = models.DateField()
    # One letter for each answer's mark: b (best), c (close) or m (miss).
    marks = models.CharField(max_length=6, default="")
    # When the player began it, or took it up again after more than an hour.
    taken_up_at = models.DateTimeField(null=True)
    # The number of best keeps, or None until it is finished.
    score = models.PositiveSmallIntegerField(null=True)
    # Whether it was finished in time to count for its own day in the streak.
    in_streak = models.BooleanField(default=False)
    # The player's own date on which it was played, whichever day's it is, and their offset from UTC
    # in minutes. Both are None until it is finished, and for those finished before they were kept.
    counts_for = models.DateField(null=True)
    utc_offset = models.SmallIntegerField(null=True)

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
    # The change in the player's rating. Only the first answer to a pool puzzle is rated.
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
    """A missed puzzle, or a mistake from My hands, that is scheduled to be asked again."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="misses", db_index=False)
    puzzle = models.CharField(max_length=32)
    missed_on = models.DateField()
    # The number of correct retries since the miss.
    passes = models.PositiveSmallIntegerField(default=0)
    # None once it has been learnt.
    due = models.DateField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="miss_once", fields=["player", "puzzle"])]

    def __str__(self) -> str:
        return f"{self.puzzle}, missed on {self.missed_on}"


class TableTally(models.Model):
    """A player's totals at one table, counted up to `version`. The row outlives the table."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tallies", db_index=False)
    table_id = models.BigIntegerField()
    version = models.PositiveIntegerField(default=0)
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    # How many hands ended on each score. See `history.scores_at` for the keys.
    scores = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="tally_once", fields=["player", "table_id"])]

    def __str__(self) -> str:
        return f"table {self.table_id} for {self.player_id}"
