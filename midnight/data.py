"""The data folder, which holds the database and the secret key."""

import os
import secrets
import tempfile
from pathlib import Path

DATABASE_FILE = "midnight.sqlite3"
KEY_FILE = "secret-key"


def read_key(folder: Path) -> str:
    """Returns the secret key, or "" before the first run: settings must load without one."""
    try:
        return (folder / KEY_FILE).read_text(encoding="utf-8").strip()
    except OSError:
        return ""


def prepare(folder: Path) -> str:
    """Creates the folder and its key if they are missing, and returns the key. Raises OSError."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Always rewritten, to prove that the folder is writable. Only the file's owner can read it.
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(read_key(folder) or secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(folder / KEY_FILE)
    return read_key(folder)
