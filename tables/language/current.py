"""The language that is being spoken, and a cache that keeps each language's results apart."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar, cast

from django.utils import translation

Arguments = ParamSpec("Arguments")
T = TypeVar("T")

ENGLISH = "en"

# It repeats Django's `get_language`, which is too slow for the hundred lookups that a move makes.
_CURRENT = ContextVar("language", default=ENGLISH)
current_language: Callable[[], str] = _CURRENT.get


def speaking(language: str) -> AbstractContextManager[None]:
    """Use this in place of Django's `override` and `activate`, which our caches would not see."""
    return nullcontext() if language == current_language() else _switched_to(language)


@contextmanager
def _switched_to(language: str) -> Iterator[None]:
    token = _CURRENT.set(language)
    try:
        with translation.override(language):  # noqa: TID251
            yield
    finally:
        _CURRENT.reset(token)


def in_english() -> AbstractContextManager[None]:
    """For words that are stored, or that a program or a moderator will read."""
    return speaking(ENGLISH)


def per_language(
    maxsize: int | None = None,
) -> Callable[[Callable[Arguments, T]], Callable[Arguments, T]]:
    """Like `lru_cache`, for any function whose result holds words or is a Fragment."""

    def decorate(function: Callable[Arguments, T]) -> Callable[Arguments, T]:
        @lru_cache(maxsize, typed=True)
        def cached(language: str, /, *args: Any, **kwargs: Any) -> T:
            # A plain thread inherits our language but not Django's, so set that as well.
            with _switched_to(language):
                return function(*args, **kwargs)

        @wraps(function)
        def in_the_current_language(*args: Any, **kwargs: Any) -> T:
            return cached(current_language(), *args, **kwargs)

        return cast(Callable[Arguments, T], in_the_current_language)

    return decorate
