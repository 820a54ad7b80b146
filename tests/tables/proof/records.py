"""Records of rounds really played, and ways to falsify them."""

from itertools import count
from random import Random

import msgspec

from tables.friends.rules.commands import SetOptions, Start
from tables.proof.record import Record
from tables.rules.commitments import AddEntropy, Revealed
from tables.rules.dice import SeededDice
from tables.rules.game import reseeded
from tests.tables.friends.rules.harness import Pot
from tests.tables.rules.simulation import legal_move


def honest_record(seed, restored_after=()):
    """As its JSON reads. Eleven seats, so that seat 10 has to be sorted after seat 2.

    The table comes back from a backup after each of those numbers of moves.
    """
    random = Random(seed)
    host, *guests = names = "ABCDEFGHIJK"
    table = Pot(" ".join(names), SeededDice(random.randbytes(32)))
    table.send(host, SetOptions(tops_or_bottoms=True))
    for name in ("J", "B", *random.sample(names, 3)):
        table.send(name, AddEntropy(1, random.randbytes(16).hex()))
    table.ready(*guests)
    table.send(host, Start())
    moves = count()
    while table.in_round:
        if next(moves) in restored_after:
            old, table.dice = table.dice, SeededDice(random.randbytes(32))
            table.state = reseeded(table.state, old, table.dice).state
        table.send(table.turn, legal_move(table, table.turn, random))
    (revealed,) = table.told(Revealed)
    return msgspec.json.decode(msgspec.json.encode(Record.of(revealed, "K7M4XP")))


def _other_digit(digits):
    return ("1" if digits[0] == "0" else "0") + digits[1:]


def _a_die(record):
    *earlier, last = record["rolls"]
    faces = [last["faces"][0] % 6 + 1, *last["faces"][1:]]
    return record | {"rolls": [*earlier, last | {"faces": faces}]}


def _entropy(record, **changed):
    kept = {seat: added for seat, added in record["entropy"].items() if seat != "2"}
    return record | {"entropy": kept | changed}


CHANGES = {
    "a die": _a_die,
    "the seed": lambda record: record | {"seed": _other_digit(record["seed"])},
    "the hash": lambda record: record | {"hash": _other_digit(record["hash"])},
    "the round": lambda record: record | {"round": 2},
    "some entropy": lambda record: _entropy(record, **{"2": _other_digit(record["entropy"]["2"])}),
    "entropy left out": _entropy,
    "a roll made twice": lambda record: record | {"rolls": record["rolls"] * 2},
}


def _later(record, **changed):
    first, *others = record["continued"]
    return record | {"continued": [first | changed, *others]}


def verdicts():
    """Records, each with whether it proves its dice fair. Every checker must agree on them."""
    honest, restored = honest_record(1), honest_record(1, restored_after=(3, 9))
    later, roll = restored["continued"][0], honest["rolls"][0]
    fair = [*map(honest_record, range(12)), restored, honest_record(2, restored_after=(0,))]
    false = [
        *(change(honest_record(seed)) for seed in range(4) for change in CHANGES.values()),
        *(change(restored) for change in CHANGES.values()),
        _later(restored, **_a_die(later)),
        _later(restored, hash=_other_digit(later["hash"])),
        restored | {"continued": restored["continued"] * 2},
        honest | {"rolls": []},
        honest | {"rolls": [roll | {"faces": []}]},
    ]
    return [(record, True) for record in fair] + [(record, False) for record in false]


MALFORMED = [
    {"format": 2},
    {"round": "1"},
    {"entropy": []},
    {"entropy": {"1": "xyz"}},
    {"rolls": None},
    {"rolls": [{"seat": "1", "roll": 0, "faces": [1]}]},
    {"rolls": [{"seat": 1, "roll": 0, "faces": [1] * 7}]},
    {"seed": "AB" * 32},
    {"continued": None},
    {"continued": [{}]},
]
