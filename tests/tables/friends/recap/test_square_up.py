"""Who hands how many chips to whom."""

from collections import Counter
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from tables.friends.recap.square_up import square_up
from tables.rules.seating.state import Who


def table_of(*nets):
    return {Who(seat, f"P{seat}", "ivory"): net for seat, net in enumerate(nets, start=1)}


def level_tables(most):
    nets = st.lists(st.integers(-9, 9), max_size=most - 1)
    return nets.map(lambda some: table_of(*some, -sum(some)))


def fewest(nets):
    """By trying every group that the first of them could settle within."""
    if not nets:
        return 0
    first, *rest = nets
    return min(
        size + fewest(list((Counter(rest) - Counter(others)).elements()))
        for size in range(1, len(rest) + 1)
        for others in set(combinations(rest, size))
        if first + sum(others) == 0
    )


@settings(derandomize=True, deadline=None)
@given(level_tables(most=40))
def test_losers_hand_winners_exactly_what_they_won(nets):
    moved = Counter()
    for each in square_up(nets):
        assert nets[each.giver] < 0 < nets[each.taker]
        assert each.chips > 0
        moved[each.giver] -= each.chips
        moved[each.taker] += each.chips
    assert moved == Counter(nets)


@settings(derandomize=True, deadline=None)
@given(level_tables(most=9))
def test_no_list_is_shorter(nets):
    assert len(square_up(nets)) == fewest([net for net in nets.values() if net])


def test_two_circles_are_found_where_largest_to_largest_would_mix_them():
    assert len(square_up(table_of(70, 60, -50, -20, -30, -30))) == 4


def test_a_level_table_has_nothing_to_hand_over():
    assert square_up(table_of(0, 0, 0)) == []


def test_hundreds_of_leavers_need_fewer_hand_overs_than_there_are_of_them():
    assert len(square_up(table_of(*range(-300, 0), sum(range(301))))) == 300
