"""Turns a refusal, file error or database error into a one-line CommandError."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError
from django.db import Error

from tables.rules.values import Refused


@contextmanager
def as_command_error(failure: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise CommandError(refusal) from None
    except (OSError, Error, sqlite3.Error) as error:
        reason = str(getattr(error, "strerror", None) or error).partition("\n")[0]
        raise CommandError(f"{failure}: {reason}.") from None
