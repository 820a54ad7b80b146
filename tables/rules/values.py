"""The units, base values and the one refusal that all rules share."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NewType, Self, TypeAlias, TypeVar

from msgspec import Struct, structs

PlayerId = NewType("PlayerId", str)
"""Identifies a player. It is secret, and never leaves the server."""

SeatId = NewType("SeatId", int)
"""A place at one table, which stays its owner's after they leave. Only a claim changes that."""

Chips: TypeAlias = int
Face: TypeAlias = int
Faces: TypeAlias = tuple[Face, ...]
Seconds: TypeAlias = float


T = TypeVar("T")


class Translatable(str):
    """English that is marked for the catalogues here, and translated where it is shown."""


def _in_english(message: str, values: Mapping[str, object]) -> str:
    return message.format_map(values) if values else message


class Refused(Exception):
    """A command that the rules do not allow. The message is a sentence for its sender.

    It has a {name} for each of the values, of which a tuple is a list with "or" in it.
    """

    # The platform replaces this as it starts, with one that speaks the reader's language.
    put_in_words: ClassVar[Callable[[str, Mapping[str, object]], str]] = _in_english

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.message, self.values = message, values

    def __str__(self) -> str:
        return Refused.put_in_words(self.message, self.values)


class Value(Struct, frozen=True):
    """A frozen record that compares by its fields and can be stored as JSON."""

    if TYPE_CHECKING:

        def but(self, **changes: object) -> Self: ...

    else:
        # A copy with these fields changed. A move makes dozens, so it has no wrapper in Python.
        but = Struct.__replace__


class memoized(Generic[T]):  # noqa: N801
    """A cached property of a Value that has `dict=True`.

    Before Python 3.12, `functools.cached_property` takes a lock that costs most of the gain.
    """

    def __init__(self, func: Callable[[Any], T]) -> None:
        self._compute, self._name, self.__doc__ = func, func.__name__, func.__doc__

    def __get__(self, value: Any, owner: type) -> T:
        answer = value.__dict__[self._name] = self._compute(value)
        return answer


class Tagged(Value, frozen=True, tag=True):
    """A value whose JSON has a `type`, so that it can be one of a union.

    The type is stored and sent to browsers, so each subclass writes it out as `tag="..."`. The
    class can then be renamed, and the tag never is.
    """


class Command(Tagged, frozen=True, forbid_unknown_fields=True):
    """What a player or a clock asks of a table."""

    def given(self) -> dict[str, object]:
        """The fields that were not left out."""
        return {name: value for name, value in structs.asdict(self).items() if value is not None}


class Event(Tagged, frozen=True):
    """What happened at a table. Everyone seated may know it."""
