"""The site's settings, on a throwaway database file that several threads can share."""

import atexit
import shutil
import tempfile
from pathlib import Path

from midnight.settings import *  # noqa: F403
from midnight.settings import DATABASES

DATA_DIR = Path(tempfile.mkdtemp(prefix="midnight-tests-"))
atexit.register(shutil.rmtree, DATA_DIR, ignore_errors=True)

SECRET_KEY = "for tests"
DATABASES["default"]["NAME"] = DATA_DIR / "unused.sqlite3"
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "midnight.sqlite3"}
