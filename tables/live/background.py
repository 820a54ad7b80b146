"""Keeps moves quick while another thread has Python code to run, such as a page or a solve."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

# A move releases the GIL at each of about forty database or socket calls, and waits one switch
# interval to get it back from a busy thread. Python's default of 5 ms costs less CPU, so it is
# restored when no such thread is running.
_SHORT_INTERVAL, _DEFAULT_INTERVAL = 0.0001, sys.getswitchinterval()

_jobs = 0


@contextmanager
def fast_thread_switching() -> Iterator[None]:
    """Shortens the GIL switch interval. Use it while awaiting a CPU-bound thread."""
    global _jobs
    _jobs += 1
    sys.setswitchinterval(_SHORT_INTERVAL)
    try:
        yield
    finally:
        _jobs -= 1
        if not _jobs:
            sys.setswitchinterval(_DEFAULT_INTERVAL)
