"""Qualifiers, scores and reach."""

from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from tables.rules.hand import Hand, Variant, missing, reach
from tests.tables.rules.harness import faces


def finished(digits, variant=Variant.ONE_FOUR):
    return Hand(variant, keeps=(faces(digits),))


def counted_out(dice, variant):
    """The score found the slow way, by taking the qualifiers out of the tray."""
    rest = list(dice)
    for qualifier in variant.qualifiers:
        if qualifier not in rest:
            return 0
        rest.remove(qualifier)
    return sum(rest)


def all_sets_of(dice):
    return combinations_with_replacement(range(1, 7), dice)


def test_the_qualifiers_count_for_nothing():
    assert finished("143566").score == 20


def test_further_ones_and_fours_count():
    assert finished("141455").score == 15


def test_scores_run_from_4_to_24():
    assert finished("141111").score == 4
    assert finished("146666").score == 24
    assert {Hand(keeps=(dice,)).score for dice in all_sets_of(6)} == {0, *range(4, 25)}


@pytest.mark.parametrize("dice", ["166666", "466666", "666666", "116655", "446655"])
def test_a_hand_short_of_a_qualifier_counts_as_0(dice):
    assert finished(dice).score == 0


def test_an_unfinished_hand_has_no_score():
    hand = Hand(keeps=(faces("14666"),), roll=(6,))
    assert (hand.over, hand.score) == (False, 0)


@pytest.mark.parametrize(
    ("variant", "dice", "score"),
    [
        ("2-4", "246666", 24),
        ("2-4", "146666", 0),
        ("2-4", "241124", 8),
        ("1-2", "126666", 24),
        ("1-2", "146666", 0),
        ("1-2", "124412", 11),
    ],
)
def test_a_variant_changes_only_the_qualifiers(variant, dice, score):
    assert finished(dice, Variant(variant)).score == score


def test_there_are_three_variants_and_1_4_is_the_default():
    assert [variant.qualifiers for variant in Variant] == [(1, 4), (2, 4), (1, 2)]
    assert Hand().variant == "1-4"


@pytest.mark.parametrize(("kept", "needed"), [("", "14"), ("116", "4"), ("4", "1"), ("461", "")])
def test_the_first_of_each_qualifier_fills_its_socket(kept, needed):
    assert missing(faces(kept), Variant.ONE_FOUR) == faces(needed)


@pytest.mark.parametrize("variant", Variant)
def test_reach_is_the_best_of_all_the_ways_to_finish(variant):
    for count in range(7):
        for kept in all_sets_of(count):
            best = max(counted_out(kept + rest, variant) for rest in all_sets_of(6 - count))
            assert reach(kept, variant) == best, kept


@pytest.mark.parametrize("variant", Variant)
def test_reach_after_a_roll_is_that_of_its_best_keep(variant):
    random = Random(1424)
    for _ in range(300):
        dice, cut = tuple(random.choices(range(1, 7), k=6)), random.randrange(6)
        kept, roll = dice[:cut], dice[cut:]
        keeps = (keep for size in range(1, 7) for keep in combinations(roll, size))
        best = max(reach(kept + keep, variant) for keep in keeps)
        assert Hand(variant, keeps=(kept,), roll=roll).reach == best, (kept, roll)
