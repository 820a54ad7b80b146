"""Where faces come from: a secret seed for each round, and the players' own random bytes."""

import hashlib
import hmac
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

from tables.rules.values import Face, Faces, SeatId, Value

# The largest multiple of six that fits in a byte. Bytes from here up would favour 1 to 4.
FAIR_BYTES = 252


class Throw(Value, frozen=True):
    """Identifies one roll. The same Throw always gives the same faces."""

    round: int
    seat: SeatId
    roll: int
    dice: int
    entropy: str = ""


class Dice(Protocol):
    def seed(self, round_id: int) -> bytes: ...

    def roll(self, throw: Throw) -> Faces: ...


@dataclass(frozen=True)
class SeededDice:
    """A table's dice. Knowing one round's seed tells nothing of the secret or of other rounds."""

    secret: bytes = field(repr=False)

    def seed(self, round_id: int) -> bytes:
        return _digest(self.secret, f"round:{round_id}")

    def roll(self, throw: Throw) -> Faces:
        return faces_of(throw, self.seed(throw.round))


@dataclass(frozen=True)
class DiceRoller:
    """What a game rolls with. It mixes in each round's entropy, and records every roll."""

    dice: Dice
    entropy: Mapping[int, str] = field(default_factory=dict)
    landed: list[tuple[Throw, Faces]] = field(default_factory=list)

    def roll(self, round_id: int, seat: SeatId, roll: int, dice: int) -> Faces:
        """Rolls `dice` dice. `roll` is the number of this seat's roll in the round, from 0."""
        throw = Throw(round_id, seat, roll, dice, self.entropy.get(round_id, ""))
        faces = self.dice.roll(throw)
        self.landed.append((throw, faces))
        return faces


def hash_of(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def faces_of(throw: Throw, seed: bytes) -> Faces:
    name = f"{throw.entropy}:{throw.round}:{throw.seat}:{throw.roll}"
    return tuple(_face(seed, f"{name}:{die}") for die in range(throw.dice))


def _face(seed: bytes, die: str) -> Face:
    stream = (byte for block in count() for byte in _digest(seed, f"{die}:{block}"))
    return next(byte % 6 + 1 for byte in stream if byte < FAIR_BYTES)


def _digest(key: bytes, message: str) -> bytes:
    return hmac.digest(key, message.encode(), "sha256")
