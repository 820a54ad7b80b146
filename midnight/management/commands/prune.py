"""`manage.py prune`."""

import logging
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize
from django.utils import timezone

from midnight.management.commands.audit import require_database
from midnight.upkeep import pruning
from midnight.upkeep.forgetting import forget
from tables.players.cookies import COOKIE_LASTS
from tables.players.devices import NOTED_EVERY

T = TypeVar("T")
DAYS = range(36_501)
# Visits are recorded only every NOTED_EVERY, so a cookie may be that much newer than the last.
IDLE_AFTER = COOKIE_LASTS + NOTED_EVERY

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Delete old closed tables, and forget idle players. It is safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--tables",
            type=_days,
            metavar="DAYS",
            help=f"those closed for this long; default: {pruning.KEPT.days},"
            " if they hold nobody's hand",
        )
        parser.add_argument(
            "--players",
            type=_days,
            default=IDLE_AFTER,
            metavar="DAYS",
            help=f"those idle for this long; default: {COOKIE_LASTS.days}, when their cookie ends",
        )
        parser.add_argument("--dry-run", action="store_true", help="only count them")

    def handle(
        self, *args: Any, tables: timedelta | None, players: timedelta, dry_run: bool, **_: Any
    ) -> None:
        require_database()
        now = timezone.now()
        old = now - (pruning.KEPT if tables is None else tables)
        closed = pruning.closed_tables(old, with_hands=tables is not None)
        idle = pruning.idle_players(now - players)
        if dry_run:
            self.stdout.write(f"Would prune {_words(len(closed), len(idle))}.")
            return
        deleted, forgotten = _each(pruning.delete_table, closed), _each(forget, idle)
        pruning.delete_device_leftovers(old)
        pruning.delete_moderation_leftovers(old)
        pruning.delete_club_leftovers(old)
        self.stdout.write(f"Pruned {_words(deleted, forgotten)}.")
        if (deleted, forgotten) != (len(closed), len(idle)):
            raise CommandError(f"Kept {_words(len(closed) - deleted, len(idle) - forgotten)}.")


def _each(prune: Callable[[T], bool | None], things: Iterable[T]) -> int:
    """Prunes each item and returns how many were deleted. A failure does not stop the rest."""
    deleted = 0
    for thing in things:
        try:
            deleted += prune(thing) is not False
        except Exception:
            logger.exception("%s cannot be pruned.", thing)
    return deleted


def _days(text: str) -> timedelta:
    if not (text.isdecimal() and len(text) < 10 and int(text) in DAYS):
        raise ArgumentTypeError(f"give a number of days from {DAYS[0]} to {DAYS[-1]}")
    return timedelta(days=int(text))


def _words(tables: int, players: int) -> str:
    return f"{tables} closed table{pluralize(tables)} and {players} idle player{pluralize(players)}"
