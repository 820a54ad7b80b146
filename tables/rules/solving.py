"""Lets the rules ask for slow answers without solving while a table is locked."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from typing import Any, TypeVar, TypeVarTuple, cast

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_deferring = ContextVar("deferring", default=False)


class Unsolved(Exception):
    """Nothing was decided. Call `solve` with no lock held, and then try the command again."""

    def __init__(self, solve: Callable[[], object]) -> None:
        self.solve = solve


def solved(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Returns the cached result of a pure function that may be slow."""
    return cast(T, _answer(work, *cast(tuple[Hashable, ...], arguments)))


@contextmanager
def deferred() -> Iterator[None]:
    """Within this, `solved` raises Unsolved for any answer that is not known already."""
    token = _deferring.set(True)
    try:
        yield
    finally:
        _deferring.reset(token)


@lru_cache(maxsize=4096)
def _answer(work: Callable[..., Any], *arguments: Hashable) -> Any:
    if _deferring.get():
        raise Unsolved(partial(_answer, work, *arguments))
    return work(*arguments)
