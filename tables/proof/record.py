"""A round's record as it is downloaded, and the check that anyone can make of it."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

from tables.rules.commitments import Draw, Entropy, Revealed, RoundCommitment
from tables.rules.dice import Throw, faces_of, hash_of
from tables.rules.hand import DICE
from tables.rules.values import Faces, Refused, SeatId, Value

LONGEST = 256 * 1024

Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Roll(Value, frozen=True):
    seat: SeatId
    roll: int
    faces: Annotated[Faces, Meta(min_length=1, max_length=DICE)]


class Part(Value, frozen=True):
    """The rolls that one seed gave."""

    hash: Digest
    seed: Digest
    rolls: tuple[Roll, ...]

    @classmethod
    def of(cls, promised: str, seed: str, draws: tuple[Draw, ...]) -> "Part":
        return cls(promised, seed, tuple(Roll(draw.seat, draw.roll, draw.faces) for draw in draws))


class Record(Value, frozen=True):
    format: Literal[1]
    round: int
    hash: Digest
    seed: Digest
    entropy: dict[SeatId, Entropy]
    rolls: tuple[Roll, ...]
    # These are informational. No die depends on them.
    table: str = ""
    names: dict[SeatId, str] = {}
    # Omitted unless the table was restored from a backup. `restore` marks a restore before the
    # round's hash was shown, and `continued` holds the rolls made after one in mid-round.
    restore: str | UnsetType = UNSET
    continued: tuple[Part, ...] | UnsetType = UNSET

    @classmethod
    def of(cls, event: Revealed, table: str) -> "Record":
        deal = event.deal
        parts = [Part.of(it.hash, it.seed, it.draws) for it in deal.retired]
        first, *later = *parts, Part.of(deal.hash, event.seed, deal.draws)
        record = cls(1, deal.round, first.hash, first.seed, deal.entropy, first.rolls)
        return record.but(table=table, restore=deal.restore or UNSET, continued=(*later,) or UNSET)

    @property
    def parts(self) -> tuple[Part, ...]:
        later = () if self.continued is UNSET else self.continued
        return Part(self.hash, self.seed, self.rolls), *later

    @property
    def all_rolls(self) -> list[Roll]:
        return [roll for part in self.parts for roll in part.rolls]


def read_record(text: bytes) -> Record:
    if len(text) > LONGEST:
        raise Refused(f"A round's record is {LONGEST // 1024} KB at most.")
    try:
        return msgspec.json.decode(text.removeprefix(b"\xef\xbb\xbf"), type=Record)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refused(f"That is not a round's record: {error}.") from error


def faults(record: Record) -> Iterator[str]:
    entropy = RoundCommitment(0, "", record.entropy).mixed
    times = Counter((roll.seat, roll.roll) for roll in record.all_rolls)
    for part in record.parts:
        if hash_of(seed := bytes.fromhex(part.seed)) != part.hash:
            yield "The seed is not the one that the hash promised."
        for roll in part.rolls:
            name = f"Seat {roll.seat}, roll {roll.roll}"
            throw = Throw(record.round, roll.seat, roll.roll, len(roll.faces), entropy)
            if roll.faces != (expected := faces_of(throw, seed)):
                yield f"{name} shows {_spaced(roll.faces)}, but the seed gives {_spaced(expected)}."
            elif times.pop((roll.seat, roll.roll), 1) > 1:
                yield f"{name} was rolled more than once."


def _spaced(faces: Faces) -> str:
    return " ".join(map(str, faces))
