"""The whole audit: every app's checks of what it has stored."""

from collections.abc import Iterator

from clubs import checking
from coach.puzzles import daily
from tables import audit
from tables.players import devices


def faults_at(code: str) -> list[str]:
    """Of one table: its chips, and what a club's season says of its games."""
    return audit.faults(code, checking.faults_at)


def faults_elsewhere() -> Iterator[str]:
    """Of whatever outlives a table."""
    yield from audit.faults_of_banks()
    yield from checking.faults()
    yield from daily.faults()
    yield from devices.faults()
