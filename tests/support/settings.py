"""The site's settings, on a throwaway database file that several threads can share."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from midnight.settings import *  # noqa: F403
from midnight.settings import DATABASES, LIMITS

DATA_DIR = Path(tempfile.mkdtemp(prefix="midnight-tests-"))
atexit.register(shutil.rmtree, DATA_DIR, ignore_errors=True)

# On PostgreSQL a second process has the one from the environment, and the two must agree.
SECRET_KEY = os.environ.get("MIDNIGHT_SECRET_KEY", "for tests")
# Scripts play faster than people, and all from one address. A limit's own test puts it back.
LIMITS = dict.fromkeys(LIMITS, 10**9)
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["NAME"] = DATA_DIR / "unused.sqlite3"
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "midnight.sqlite3"}
