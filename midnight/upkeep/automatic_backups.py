"""The backups that the site makes by itself, in its data folder, and how long they are kept."""

import logging
import shutil
import threading
import time
from datetime import timedelta
from pathlib import Path

from django.conf import settings

from midnight.upkeep import backups

# Backups are kept by count, not age, so that a site which was off for a month keeps its backups.
DAYS_KEPT = 7
DAILY, BEFORE_MIGRATING = "daily", "before-migrating"

_DAY = timedelta(days=1)
_POLL_INTERVAL = timedelta(minutes=10)

logger = logging.getLogger(__name__)


def folder() -> Path:
    data: Path = settings.DATA_DIR
    return data / "backups"


def newest_first(kind: str = "*") -> list[Path]:
    return sorted(folder().glob(f"{kind}-*.sqlite3"), key=_age)


def make(kind: str) -> Path:
    """Deletes old backups only after this one succeeds, so a damaged database loses no good one."""
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    backups.back_up(file := backups.dated(folder(), kind))
    _delete_the_old()
    return file


def before_migrating(applied: int) -> None:
    """Keeps one backup per count of applied migrations, so a crash loop does not pile them up."""
    kind = f"{BEFORE_MIGRATING}-{applied}"
    make(kind)
    for repeated in newest_first(kind)[1:]:
        repeated.unlink()


def make_if_due() -> None:
    if not any(_age(file) < _DAY for file in newest_first(DAILY)):
        make(DAILY)


def keep_making() -> None:
    """Starts a daemon thread that makes the daily backups."""

    def loop() -> None:
        while True:
            try:
                make_if_due()
            except Exception:
                logger.exception("The daily backup failed, and will be tried again.")
            time.sleep(_POLL_INTERVAL.total_seconds())

    threading.Thread(target=loop, name="backups", daemon=True).start()


def _delete_the_old() -> None:
    """Deletes backups older than the oldest daily one kept, and drafts left by killed processes."""
    for oldest_kept in newest_first(DAILY)[DAYS_KEPT - 1 : DAYS_KEPT]:
        for file in *newest_first(DAILY), *newest_first(BEFORE_MIGRATING):
            if file.stat().st_mtime < oldest_kept.stat().st_mtime:
                file.unlink()
    for draft in *folder().glob(".draft-*"), *settings.DATA_DIR.glob(".draft-*"):
        if _age(draft) > _DAY:
            shutil.rmtree(draft, ignore_errors=True)


def _age(file: Path) -> timedelta:
    return timedelta(seconds=time.time() - file.stat().st_mtime)
