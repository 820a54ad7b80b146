"""The promise before a round, the browsers' bytes, and the seed shown after it."""

import hashlib
from random import Random

import msgspec
import pytest

from tables.friends.rules.commands import SetOptions, Start
from tables.rules.commitments import AddEntropy, Revealed
from tables.rules.dice import SeededDice
from tables.rules.lows_goes import LowsWent
from tables.rules.moves import Called, Roll, Rolled
from tables.rules.seating.commands import Shut
from tests.tables.friends.rules.harness import Pot
from tests.tables.rules.simulation import legal_move

DICE = SeededDice(b"a secret for deals")
ANNS, BOBS = "a1" * 16, "b2" * 16


def seated(**options):
    table = Pot("Ann Bob", DICE)
    table.send("Ann", SetOptions(**options))
    table.ready("Bob")
    return table


def play_a_round(table):
    random, playing = Random(1), table.state.round_id
    while table.in_round and table.state.round_id == playing:
        table.send(table.turn, legal_move(table, table.turn, random))


def first_roll(**entropy):
    table = seated()
    for name, added in entropy.items():
        table.send(name, AddEntropy(1, added))
    table.send("Ann", Start())
    table.send(table.turn, Roll(*table.stamp(table.turn)))
    return table.told(Rolled)[0].faces


def test_the_hash_of_a_rounds_seed_is_shown_before_the_round():
    coming = seated().view("Bob").state.commitments.coming
    assert (coming.round, coming.hash) == (1, hashlib.sha256(DICE.seed(1)).hexdigest())


def test_each_browsers_bytes_change_the_dice_whatever_their_order():
    both = first_roll(Ann=ANNS, Bob=BOBS)
    assert both == first_roll(Bob=BOBS, Ann=ANNS)
    assert len({both, first_roll(Ann=ANNS), first_roll(Bob=BOBS), first_roll()}) == 4


def test_a_browser_gets_one_go_so_that_it_cannot_answer_the_others_bytes():
    table = seated()
    table.send("Ann", AddEntropy(1, ANNS))
    table.ignores("Ann", AddEntropy(1, BOBS))


@pytest.mark.parametrize("round_id", [1, 3])
def test_bytes_for_a_round_begun_or_not_yet_promised_are_dropped(round_id):
    table = seated()
    table.send("Ann", Start())
    table.ignores("Bob", AddEntropy(round_id, BOBS))


def test_bytes_need_a_seat():
    seated().refuses("Zed", AddEntropy(1, ANNS), "no seat")


@pytest.mark.parametrize(
    "entropy", ["", "a1" * 15, "a1" * 17, "A1" * 16, "a1" * 16 + "\n", ",2=" * 8]
)
def test_bytes_are_exactly_32_hex_digits(entropy):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"type": "AddEntropy", "round": 1, "entropy": entropy}, AddEntropy)


def test_bytes_do_not_keep_an_idle_table_open():
    table = seated()
    table.now += 30
    due_at = table.seating.moved_at
    table.send("Ann", AddEntropy(1, ANNS))
    assert table.seating.moved_at == due_at


@pytest.mark.parametrize("race", [False, True])
def test_the_seed_is_shown_when_the_round_is_over_with_every_die_that_it_rolled(race):
    table = seated(race=race, tops_or_bottoms=True)
    table.send("Bob", AddEntropy(1, BOBS))
    table.send("Ann", Start())
    play_a_round(table)
    (revealed,) = table.told(Revealed)
    assert (revealed.seed, revealed.deal.entropy) == (DICE.seed(1).hex(), {2: BOBS})
    shown = [(face,) for throw in table.told(LowsWent)[0].throws for _, face in throw]
    for event in table.told(Rolled | Called):
        shown.append(event.faces if isinstance(event, Rolled) else (event.top,))
    assert [draw.faces for draw in revealed.deal.draws] == shown


def test_a_race_promises_each_round_during_the_one_before():
    table = seated(race=True)
    table.send("Ann", Start())
    table.send("Bob", AddEntropy(2, BOBS))
    play_a_round(table)
    assert table.state.commitments.in_play.entropy == {2: BOBS}


def test_a_round_that_is_cut_short_shows_its_seed_too():
    table = seated()
    table.send("Ann", Start())
    table.send(None, Shut())
    assert [revealed.deal.round for revealed in table.told(Revealed)] == [1]
