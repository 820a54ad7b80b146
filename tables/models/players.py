"""A player is a browser."""

from django.db import models


class Player(models.Model):
    # A hash of the cookie, so that a copy of the database cannot be used to sit in anyone's seat.
    id = models.CharField(primary_key=True, max_length=32)
    name = models.TextField()
    colour = models.CharField(max_length=16)
    created_at = models.DateTimeField(auto_now_add=True)
    # When they last opened or joined a table, or changed their looks.
    seen_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name
