"""The circumstances of one command, and the record of what it brings about."""

from dataclasses import dataclass, field

from tables.rules.dice import Dice
from tables.rules.ledger import Transfer
from tables.rules.values import Event, PlayerId, Seconds, Value


class Entry(Value, frozen=True):
    """An event, and the chips that it moved."""

    event: Event
    transfers: tuple[Transfer, ...]


@dataclass(frozen=True)
class Occasion:
    """Passed down through the rules, and thrown away if the command is refused."""

    sender: PlayerId | None
    dice: Dice
    now: Seconds
    entries: list[Entry] = field(default_factory=list)

    def tell(self, event: Event, *transfers: Transfer) -> None:
        self.entries.append(Entry(event, transfers))

    def is_past(self, deadline: Seconds | None) -> bool:
        return deadline is not None and deadline <= self.now


def earliest(*deadlines: Seconds | None) -> Seconds | None:
    return min((deadline for deadline in deadlines if deadline is not None), default=None)
