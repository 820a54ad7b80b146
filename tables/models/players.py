"""A player starts as one browser, and can add others."""

from django.db import models
from django.utils import timezone


class Player(models.Model):
    # A hash of their first cookie, so that a copy of the database cannot be used to sign in.
    id = models.CharField(primary_key=True, max_length=32)
    name = models.TextField()
    colour = models.CharField(max_length=16)
    # Empty in rows from the first release. `profiles.find` then generates one.
    avatar = models.CharField(max_length=16, default="")
    created_at = models.DateTimeField(auto_now_add=True)
    # When they last opened or joined a table, or changed their profile.
    seen_at = models.DateTimeField(auto_now=True)
    # When a page last renewed their cookie. Once they have a Device, its `seen_at` is used.
    visited_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
