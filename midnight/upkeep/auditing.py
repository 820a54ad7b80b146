"""The whole audit: every app's checks of what it has stored."""

from collections.abc import Iterator

from clubs import checking
from coach.puzzles import daily
from tables import audit
from tables.players import devices


def faults_at(code: str) -> list[str]:
    """Audits one table: its chips, and its games as recorded in a club's season."""
    return audit.faults(code, checking.faults_at)


def faults_elsewhere() -> Iterator[str]:
    """Audits the data that outlives tables: banks, clubs, Dailies and devices."""
    yield from audit.faults_of_banks()
    yield from checking.faults()
    yield from daily.faults()
    yield from devices.faults()
