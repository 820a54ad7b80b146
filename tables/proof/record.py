"""A round's record as it is downloaded, and the check that anyone can make of it."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from tables.rules.commitments import Deal, Entropy, Revealed
from tables.rules.dice import Throw, faces_of, hash_of
from tables.rules.hand import DICE
from tables.rules.values import Faces, Refused, SeatId, Value

LONGEST = 256 * 1024

Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Roll(Value, frozen=True):
    seat: SeatId
    roll: int
    faces: Annotated[Faces, Meta(min_length=1, max_length=DICE)]


class Record(Value, frozen=True):
    format: Literal[1]
    round: int
    hash: Digest
    seed: Digest
    entropy: dict[SeatId, Entropy]
    rolls: tuple[Roll, ...]
    # For the reader. No die depends on these.
    table: str = ""
    names: dict[SeatId, str] = {}

    @classmethod
    def of(cls, event: Revealed, table: str, names: dict[SeatId, str]) -> "Record":
        deal = event.deal
        rolls = tuple(Roll(draw.seat, draw.roll, draw.faces) for draw in deal.draws)
        return cls(1, deal.round, deal.hash, event.seed, deal.entropy, rolls, table, names)


def read_record(text: bytes) -> Record:
    if len(text) > LONGEST:
        raise Refused(f"A round's record is {LONGEST // 1024} KB at most.")
    try:
        return msgspec.json.decode(text.removeprefix(b"\xef\xbb\xbf"), type=Record)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refused(f"That is not a round's record: {error}.") from error


def faults(record: Record) -> Iterator[str]:
    seed, entropy = bytes.fromhex(record.seed), Deal(0, "", record.entropy).mixed
    if hash_of(seed) != record.hash:
        yield "The seed is not the one that the hash promised."
    times = Counter((roll.seat, roll.roll) for roll in record.rolls)
    for roll in record.rolls:
        name = f"Seat {roll.seat}, roll {roll.roll}"
        due = faces_of(Throw(record.round, roll.seat, roll.roll, len(roll.faces), entropy), seed)
        if roll.faces != due:
            yield f"{name} shows {_spaced(roll.faces)}, but the seed gives {_spaced(due)}."
        elif times.pop((roll.seat, roll.roll), 1) > 1:
            yield f"{name} was rolled more than once."


def _spaced(faces: Faces) -> str:
    return " ".join(map(str, faces))
