"""What a command is decided with (its sender, the dice, the time), and the events it causes."""

from dataclasses import dataclass, field

from tables.rules.dice import DiceRoller
from tables.rules.ledger import Account, Funds, Transfer
from tables.rules.values import Chips, Event, PlayerId, Seconds, Value


class Entry(Value, frozen=True):
    """An event, and the chips that it moved."""

    event: Event
    transfers: tuple[Transfer, ...]


@dataclass(frozen=True)
class MoveContext:
    """Passed down through the rules, and thrown away if the command is refused."""

    sender: PlayerId | None
    dice: DiceRoller
    now: Seconds
    # What the players' own accounts held as the command arrived, in a game that has any.
    funds: Funds = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    # How far `now`, which is table time, has fallen behind the wall clock.
    behind: Seconds = 0

    def emit(self, event: Event, *transfers: Transfer) -> None:
        self.entries.append(Entry(event, transfers))

    def holds(self, account: Account) -> Chips:
        """The account's balance after this command's transfers so far."""
        moved = (transfer for entry in self.entries for transfer in entry.transfers)
        return self.funds.get(account, 0) + sum(transfer.change_to(account) for transfer in moved)

    def is_past(self, deadline: Seconds | None) -> bool:
        return deadline is not None and deadline <= self.now


def earliest(*deadlines: Seconds | None) -> Seconds | None:
    return min((deadline for deadline in deadlines if deadline is not None), default=None)
