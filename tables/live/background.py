"""Keeps moves quick while another thread has Python code to run, such as a page or a solve."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

# A move lets go of the interpreter at each of some forty calls to the database or a socket, and
# waits this long to have it back from a busy thread. Python's usual five milliseconds cost less
# CPU, so they are kept for when there is no such thread.
_SHORT_TURN, _USUAL_TURN = 0.0001, sys.getswitchinterval()

_jobs = 0


@contextmanager
def short_turns() -> Iterator[None]:
    """For the event loop to hold while it waits for such a thread."""
    global _jobs
    _jobs += 1
    sys.setswitchinterval(_SHORT_TURN)
    try:
        yield
    finally:
        _jobs -= 1
        if not _jobs:
            sys.setswitchinterval(_USUAL_TURN)
