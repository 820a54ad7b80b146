"""A child process with a temporary database, so that the site's own code can work on a copy.

It has no Redis, so its changes are never broadcast to the real site's pages.
"""

import os
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar, TypeVarTuple

import django
from django.db import connection

from midnight import data

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


@dataclass(frozen=True)
class Sandbox:
    database: Path
    _process: ProcessPoolExecutor

    def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Runs `work` in the child process, and returns its result or raises its exception."""
        return self._process.submit(_run, partial(work, *arguments)).result()


@contextmanager
def sandbox(under: Path) -> Iterator[Sandbox]:
    """Its database does not exist yet, and is deleted afterwards."""
    with (
        tempfile.TemporaryDirectory(prefix=".draft-", dir=under) as folder,
        ProcessPoolExecutor(1, get_context("spawn"), _set_up, (folder,)) as process,
    ):
        yield Sandbox(Path(folder).absolute() / data.DATABASE_FILE, process)


def _set_up(folder: str) -> None:
    os.environ.update(
        DJANGO_SETTINGS_MODULE="midnight.settings",
        MIDNIGHT_DATA=folder,
        DATABASE_URL="",
        REDIS_URL="",
    )
    django.setup()


def _run(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        connection.close()
