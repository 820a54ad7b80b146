"""Tracks one database operation, which its caller can abandon until it begins to commit."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

from tables.rules.values import Translatable

_View = Callable[[HttpRequest], HttpResponse]

NOT_SAVED = Translatable("Moves cannot be saved just now. Try again in a moment.")
MAYBE_SAVED = Translatable(
    "We cannot tell yet whether that was saved. Check the table before you try again."
)


class Stalled(OperationalError):
    """The database did not answer in time."""


class OutcomeUnknown(Stalled):
    """The commit may have been made, or may be made yet."""


class Attempt:
    def __init__(self) -> None:
        self.may_be_saved = self._given_up = False
        self._lock = threading.Lock()

    def give_up(self) -> Stalled:
        """Abandons the work, from any thread. The error returned says whether it may be saved."""
        with self._lock:
            self._given_up = True
            kind = OutcomeUnknown if self.may_be_saved else Stalled
        return kind("it does not answer")

    def go_ahead(self) -> None:
        with self._lock:
            if self._given_up:
                raise Stalled("its waiter has given up")
            self.may_be_saved = True


CURRENT: ContextVar[Attempt | None] = ContextVar("attempt", default=None)


@contextmanager
def making(attempt: Attempt) -> Iterator[Attempt]:
    token = CURRENT.set(attempt)
    try:
        yield attempt
    finally:
        CURRENT.reset(token)


def mark_committing() -> None:
    """Call this before a commit. If the caller has given up, it raises to force a rollback."""
    if attempt := CURRENT.get():
        attempt.go_ahead()


def may_be_saved() -> bool:
    return bool((attempt := CURRENT.get()) and attempt.may_be_saved)


def middleware(get_response: _View) -> _View:
    """Wraps each request in an Attempt, so that an outage page can say if a form may be saved."""

    def respond(request: HttpRequest) -> HttpResponse:
        with making(Attempt()):
            return get_response(request)

    return respond
