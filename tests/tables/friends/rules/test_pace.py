"""How long a player waits, counted in the game's own time."""

from itertools import product
from statistics import mean

from tables.friends.rules.commands import KeepReady, SetOptions, Start
from tables.friends.screens.between_rounds import RESULT_IS_READ
from tables.rules.bots import pause
from tables.rules.dice import SeededDice
from tables.rules.hand import Hand
from tables.rules.hosting import AddBot
from tables.rules.moves import Keep, Roll
from tables.rules.seating.commands import AddPlayer
from tables.screens.hands import LAST_DIE_SHOWS
from tests.tables.friends.rules.harness import Pot, started


def with_bots(count, **options):
    table = Pot("Ann", SeededDice(b"pace"))
    table.send("Ann", SetOptions(**options))
    for _ in range(count):
        table.send("Ann", AddBot("perfect"))
    table.send("Ann", Start())
    return table


def waits(table, rounds):
    """For each round, from Ann's Ready to her next. She herself plays in no time."""
    for _ in range(rounds):
        began = table.now
        while table.in_round:
            if table.turn != "Ann":
                table.tick()
            elif roll := table.hand_of("Ann").roll:
                table.send("Ann", Keep(*table.stamp("Ann"), roll))
            else:
                table.send("Ann", Roll(*table.stamp("Ann")))
        yield table.now - began + LAST_DIE_SHOWS + RESULT_IS_READ
        table.ready("Ann")


def test_a_round_against_three_quick_bots_has_at_most_fifteen_seconds_of_waiting():
    _, *after_lows_goes = waits(with_bots(3), 40)
    assert max(after_lows_goes) <= 15
    assert mean(waits(with_bots(3, bots="relaxed"), 10)) > 20


def test_a_quick_bots_longest_hand_takes_under_four_seconds_and_each_roll_can_be_seen():
    for sizes in (s for n in range(6) for s in product(range(1, 6), repeat=n) if sum(s) < 6):
        keeps = tuple((6,) * size for size in sizes)
        hands = [Hand(keeps=keeps[:kept], roll=(1,)) for kept in range(len(keeps) + 1)]
        pauses = [pause("quick", hand) for hand in (Hand(), *hands)]
        assert sum(pauses) < 4
        assert min(pauses) >= 0.42  # A die's tumble.


def test_keep_me_ready_begins_on_only_among_bots_and_each_player_sets_their_own():
    assert with_bots(2).state.keeps_ready(1)
    table = started()
    table.send("Bob", KeepReady(True))
    assert [table.state.keeps_ready(seat) for seat in table.seating.order] == [False, True, False]


def test_losing_a_turn_to_the_clock_switches_keep_me_ready_off():
    table = with_bots(1)
    table.wait(120)
    assert (table.sitting_out, table.state.keeps_ready(1)) == (["Ann"], False)


def test_keep_me_ready_does_not_switch_itself_on_when_the_last_other_phone_leaves():
    table = Pot("Ann Bob")
    table.send("Ann", AddPlayer("Kid"))
    table.start()
    table.score(20, 0, 0)
    table.leave("Bob")
    assert not table.state.keeps_ready(1)
