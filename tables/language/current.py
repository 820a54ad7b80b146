"""The language that is being spoken, and a cache that keeps each language's results apart."""

from collections import defaultdict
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
        caches = defaultdict[str, Callable[..., T]](
            lambda: lru_cache(maxsize, typed=True)(function)
        )

        @wraps(function)
        def cached(*args: Any, **kwargs: Any) -> T:
            return caches[current_language()](*args, **kwargs)

        return cast(Callable[Arguments, T], cached)

    return decorate


def through_django(function: Callable[Arguments, T]) -> Callable[Arguments, T]:
    """For what Django translates and we cache. A plain thread inherits only our language."""

    @wraps(function)
    def in_our_language(*args: Arguments.args, **kwargs: Arguments.kwargs) -> T:
        with _switched_to(current_language()):
            return function(*args, **kwargs)

    return in_our_language


# Uncached, these would be a twentieth of a move's cost.
gettext = per_language(4096)(through_django(translation.gettext))  # noqa: TID251
ngettext = per_language(4096)(through_django(translation.ngettext))  # noqa: TID251
pgettext = per_language(4096)(through_django(translation.pgettext))  # noqa: TID251
