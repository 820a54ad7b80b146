"""Ways for a service to stop answering while its connections stay open."""

import sqlite3
from contextlib import closing, contextmanager, suppress

import psutil


@contextmanager
def hung(process):
    """SIGSTOP for it and its children, since PostgreSQL has a process for each connection."""
    parent = psutil.Process(process.pid)
    parent.suspend()
    children = parent.children(recursive=True)
    try:
        _each(psutil.Process.suspend, children)
        yield
    finally:
        _each(psutil.Process.resume, [*children, parent])


@contextmanager
def locked(file):
    """Another program holds this SQLite database's write lock."""
    with closing(sqlite3.connect(file, timeout=20, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def _each(signal, processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            signal(process)
