"""The backups that the site makes by itself, in its data folder, and how long they are kept."""

import logging
import shutil
import threading
import time
from datetime import timedelta
from pathlib import Path

from django.conf import settings

from midnight.upkeep import backups

# By count and not by age, so that a site which has been off for a month keeps what it had.
DAYS_KEPT = 7
DAILY, BEFORE_MIGRATING = "daily", "before-migrating"

_DAY = timedelta(days=1)
_LOOK_EVERY = timedelta(minutes=10)

logger = logging.getLogger(__name__)


def folder() -> Path:
    data: Path = settings.DATA_DIR
    return data / "backups"


def newest_first(kind: str = "*") -> list[Path]:
    return sorted(folder().glob(f"{kind}-*.sqlite3"), key=_age)


def make(kind: str) -> Path:
    """Older ones go only once this one is whole, so a damaged database costs no good backup."""
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    backups.back_up(file := backups.dated(folder(), kind))
    _delete_the_old()
    return file


def before_migrating(applied: int) -> None:
    """A start that fails and is tried again every few seconds keeps one copy of each state."""
    kind = f"{BEFORE_MIGRATING}-{applied}"
    make(kind)
    for repeated in newest_first(kind)[1:]:
        repeated.unlink()


def make_if_due() -> None:
    if not any(_age(file) < _DAY for file in newest_first(DAILY)):
        make(DAILY)


def keep_making() -> None:
    """On a thread of its own, for as long as this process lives."""

    def loop() -> None:
        while True:
            try:
                make_if_due()
            except Exception:
                logger.exception("The daily backup failed, and will be tried again.")
            time.sleep(_LOOK_EVERY.total_seconds())

    threading.Thread(target=loop, name="backups", daemon=True).start()


def _delete_the_old() -> None:
    """Whatever is older than the last daily one that is kept, and drafts that a kill has left."""
    for last in newest_first(DAILY)[DAYS_KEPT - 1 : DAYS_KEPT]:
        for file in *newest_first(DAILY), *newest_first(BEFORE_MIGRATING):
            if file.stat().st_mtime < last.stat().st_mtime:
                file.unlink()
    for draft in *folder().glob(".draft-*"), *settings.DATA_DIR.glob(".draft-*"):
        if _age(draft) > _DAY:
            shutil.rmtree(draft, ignore_errors=True)


def _age(file: Path) -> timedelta:
    return timedelta(seconds=time.time() - file.stat().st_mtime)
