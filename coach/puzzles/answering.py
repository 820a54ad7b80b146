"""Saves answers. A per-player lock ensures that each question gets only one answer."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from coach.models import Answer, Daily
from coach.puzzles import ratings
from coach.puzzles.pool import digits
from coach.puzzles.problems import Mark, Problem
from tables.players import devices, profiles
from tables.rules.values import Faces, PlayerId
from tables.storage.attempts import mark_committing


@contextmanager
def locked_as_player(player: PlayerId) -> Iterator[None]:
    """Opens a transaction that holds the player's lock. Raises Refused.

    It also saves the player's row, which creates a new player and marks an existing one as active.
    """
    profiles.admit_and_count(player)
    with transaction.atomic():
        profiles.store(player)
        devices.lock(player)
        yield
        mark_committing()


def first_answer(player: PlayerId, problem: Problem) -> Answer | None:
    return Answer.objects.filter(player=player, puzzle=problem.id, gain__isnull=False).first()


def save(
    player: PlayerId,
    problem: Problem,
    attempt: str,
    keep: Faces,
    mark: Mark,
    daily: Daily | None = None,
) -> Answer:
    """Call it inside `locked_as_player`. `mark` is passed in, to keep solving out of the lock."""
    gain = None
    if problem.puzzle and not first_answer(player, problem):
        gain = ratings.rate(player, problem.puzzle, solved=mark == "best")
    return Answer.objects.create(
        player_id=player,
        puzzle=problem.id,
        attempt=attempt,
        daily=daily,
        keep=digits(keep),
        mark=mark,
        gain=gain,
    )
