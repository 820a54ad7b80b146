"""The seeded dice: repeatable, independent and fair."""

import hmac
from collections import Counter
from itertools import count

import pytest

from tables.rules.dice import DiceRoller, SeededDice

SECRET = b"a secret for tests"
SEEDED = SeededDice(SECRET)
DICE = DiceRoller(SEEDED)


def first_bytes(round_id):
    """What a player who is told the seed would work out for seat 1's first die."""
    return hmac.digest(SEEDED.seed(round_id), f":{round_id}:1:0:0:0".encode(), "sha256")


def chi_squared(counts, cells):
    assert len(counts) == cells
    expected = counts.total() / cells
    return sum((seen - expected) ** 2 / expected for seen in counts.values())


def test_a_retry_rolls_the_same_dice():
    assert DiceRoller(SeededDice(SECRET)).roll(3, 2, 1, 6) == DICE.roll(3, 2, 1, 6)


@pytest.mark.parametrize("dice", range(1, 7))
def test_a_roll_has_as_many_faces_as_dice(dice):
    assert len(DICE.roll(1, 1, 0, dice)) == dice


def test_dice_differ_by_round_seat_and_roll():
    places = [(1, 1, 0), (2, 1, 0), (1, 2, 0), (1, 1, 1), (11, 1, 0), (1, 11, 0), (1, 1, 10)]
    assert len({DICE.roll(*place, 6) for place in places}) == len(places)


def test_dice_differ_by_secret():
    assert DiceRoller(SeededDice(b"another secret")).roll(1, 1, 0, 6) != DICE.roll(1, 1, 0, 6)


def test_dice_differ_by_the_entropy_of_their_own_round_alone():
    with_entropy = DiceRoller(SEEDED, {1: "1=ab"})
    assert with_entropy.roll(1, 1, 0, 6) != DICE.roll(1, 1, 0, 6)
    assert with_entropy.roll(2, 1, 0, 6) == DICE.roll(2, 1, 0, 6)


def test_each_round_has_a_seed_of_its_own():
    assert len({SECRET, *(SEEDED.seed(round_id) for round_id in range(10))}) == 11


def test_the_secret_stays_out_of_logs():
    assert "secret" not in repr(DICE)


@pytest.mark.parametrize("byte", [0, 5, 6, 251])
def test_a_face_can_be_checked_from_the_rounds_seed(byte):
    round_id = next(n for n in count() if first_bytes(n)[0] == byte)
    assert DICE.roll(round_id, 1, 0, 1) == (byte % 6 + 1,)


@pytest.mark.parametrize("byte", [252, 253, 254, 255])
def test_a_byte_that_would_favour_low_faces_is_passed_over(byte):
    for round_id in count():
        first, second = first_bytes(round_id)[:2]
        if first == byte and second < 252 and second % 6 != first % 6:
            break
    assert DICE.roll(round_id, 1, 0, 1) == (second % 6 + 1,)


def test_faces_are_uniform_and_neighbours_are_independent():
    rolls = [DICE.roll(round_id, 1, 0, 6) for round_id in range(4000)]
    singles = Counter(face for roll in rolls for face in roll)
    pairs = Counter(roll[die : die + 2] for roll in rolls for die in (0, 2, 4))
    assert set(singles) == {1, 2, 3, 4, 5, 6}
    # Fair dice stay under each limit 999 times in 1000.
    assert chi_squared(singles, 6) < 20.5
    assert chi_squared(pairs, 36) < 66.6
