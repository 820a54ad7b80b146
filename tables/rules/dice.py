"""Where faces come from: a secret seed for each round, so a retry rolls the same dice."""

import hmac
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

from tables.rules.values import Face, Faces, SeatId

# The largest multiple of six that fits in a byte. Bytes from here up would favour 1 to 4.
FAIR_BYTES = 252


class Dice(Protocol):
    def roll(self, round_id: int, seat: SeatId, roll: int, dice: int) -> Faces:
        """The faces of that seat's roll number `roll`, counted from 0, of `dice` dice."""


@dataclass(frozen=True)
class SeededDice:
    """A table's dice. Knowing one round's seed tells nothing of the secret or of other rounds."""

    secret: bytes = field(repr=False)

    def seed(self, round_id: int) -> bytes:
        return _digest(self.secret, f"round:{round_id}")

    def roll(self, round_id: int, seat: SeatId, roll: int, dice: int) -> Faces:
        seed = self.seed(round_id)
        return tuple(_face(seed, f"{round_id}:{seat}:{roll}:{die}") for die in range(dice))


def _face(seed: bytes, die: str) -> Face:
    stream = (byte for block in count() for byte in _digest(seed, f"{die}:{block}"))
    return next(byte % 6 + 1 for byte in stream if byte < FAIR_BYTES)


def _digest(key: bytes, message: str) -> bytes:
    return hmac.digest(key, message.encode(), "sha256")
