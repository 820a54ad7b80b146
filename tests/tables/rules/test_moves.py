"""Rolling, keeping, cooking and calling, and the moves that must do nothing."""

from unittest import mock

import pytest

from tables.rules.moves import Call, Called, HandEnded, Keep, Kept, LandedCovered, Roll, Rolled
from tests.tables.friends.rules.harness import Pot, between_rounds, started
from tests.tables.rules.harness import faces

STALE = "The game has moved on"


def chasing(score, **options):
    """Bob is to roll against Ann's score."""
    table = started(**options)
    table.score(score)
    return table


def test_a_hand_starts_with_a_roll_of_six_dice():
    table = started()
    assert table.play("123466").roll == (1, 2, 3, 4, 6, 6)


def test_the_tap_that_keeps_dice_rolls_the_others():
    table = started()
    table.play("123466")
    table.dice.script("25")
    events = table.send("Ann", Keep(*table.stamp("Ann"), faces("1466")))
    assert events == [
        Kept(table.who("Ann"), (1, 4, 6, 6)),
        Rolled(table.who("Ann"), (2, 5), round=1, roll=1),
    ]


def test_a_hand_ends_when_all_six_are_kept():
    table = started()
    hand = table.play("123466/1466 25/5 6/6")
    assert (hand.kept, hand.score) == (faces("146656"), 23)
    assert table.told(HandEnded) == [HandEnded(table.who("Ann"), hand, 0, mock.ANY)]
    assert table.turn == "Bob"


def test_a_hand_can_be_kept_one_die_at_a_time():
    assert started().play("122222/1 42222/4 6222/6 622/6 62/6 6/6").score == 24


def test_a_keep_needs_a_die():
    table = started()
    table.play("123466")
    table.refuses("Ann", Keep(*table.stamp("Ann"), ()), "Keep at least one die.")


@pytest.mark.parametrize("keep", [(5,), (1, 1), (6, 6, 6), (0,), (7,), (-1,), (1, 4, 5)])
def test_only_dice_in_the_roll_can_be_kept(keep):
    table = started()
    table.play("123466")
    table.refuses("Ann", Keep(*table.stamp("Ann"), keep), "not in your roll")


def test_a_kept_die_is_final():
    table = started()
    table.play("123466/1466 25")
    table.refuses("Ann", Keep(*table.stamp("Ann"), (6,)), "not in your roll")
    assert table.play("/2 3").kept == faces("14662")


def test_a_keep_that_drops_the_reach_below_the_score_to_beat_cooks_the_hand():
    table = chasing(22)
    hand = table.play("143226/143")
    assert (hand.cooked, hand.reach, hand.score, hand.roll) == (True, 21, 0, ())
    assert table.told(HandEnded)[-1] == HandEnded(table.who("Bob"), hand, 22, mock.ANY)
    assert table.turn == "Cy"


def test_a_hand_that_can_still_tie_is_not_cooked():
    table = chasing(21)
    assert not table.play("143226/143 622").cooked
    assert table.play("/6 66/66").score == 21


def test_a_roll_with_no_safe_keep_cooks_the_hand_and_stays_in_view():
    table = chasing(23)
    hand = table.play("146622/1466 34")
    assert (hand.cooked, hand.roll) == (True, (3, 4))
    assert table.told(Rolled)[-1] == Rolled(table.who("Bob"), (3, 4), round=1, roll=1)
    assert table.turn == "Cy"


def test_a_roll_with_one_safe_keep_does_not_cook_the_hand():
    assert not chasing(23).play("146622/1466 35").cooked


def test_a_first_roll_can_cook_a_hand():
    assert chasing(24).play("223355").cooked


def test_giving_up_a_qualifier_cooks_the_hand_against_any_score():
    assert chasing(4).play("666662/66666").cooked


def test_a_finished_hand_below_the_score_to_beat_is_cooked():
    hand = chasing(20).play("145554/145554")
    assert (hand.cooked, hand.score) == (True, 0)


def test_with_no_score_to_beat_a_hopeless_hand_is_played_out():
    table = chasing(0)
    assert not table.play("666662/66666 3").over
    hand = table.play("/3")
    assert (hand.over, hand.cooked, hand.score) == (True, False, 0)


def test_a_single_die_lands_covered_and_has_no_face_until_the_call():
    table = started(tops_or_bottoms=True)
    table.play("146662")
    drawn = dict(table.dice.rolled)
    events = table.send("Ann", Keep(*table.stamp("Ann"), faces("14666")))
    assert events == [Kept(table.who("Ann"), faces("14666")), LandedCovered(table.who("Ann"))]
    assert (table.hand_of("Ann").covered, table.hand_of("Ann").roll) == (True, ())
    assert table.dice.rolled == drawn


@pytest.mark.parametrize("top", range(1, 7))
@pytest.mark.parametrize("side", ["top", "bottom"])
def test_top_is_the_upper_face_and_bottom_is_7_minus_it(side, top):
    table = started(tops_or_bottoms=True)
    hand = table.play(f"146662/14666 ?{top}/{side}")
    face = {"top": top, "bottom": 7 - top}[side]
    assert (hand.score, hand.covered) == (18 + face, False)
    assert table.told(Called) == [Called(table.who("Ann"), side, face, round=1, roll=1)]


def test_a_call_can_cook_the_hand():
    assert chasing(23, tops_or_bottoms=True).play("146662/14666 ?6/bottom").cooked


def test_keeping_a_whole_roll_covers_nothing():
    table = started(tops_or_bottoms=True)
    assert table.play("146622/1466 55/55").score == 22
    assert table.told(LandedCovered) == []


def test_without_the_option_a_single_die_lands_face_up():
    hand = started().play("146662/14666 3")
    assert (hand.covered, hand.roll) == (False, (3,))


def test_a_covered_die_cannot_be_kept_or_rolled_again():
    table = started(tops_or_bottoms=True)
    table.play("146662/14666 ?")
    table.refuses("Ann", Keep(*table.stamp("Ann"), (6,)), "Call top or bottom.")
    table.refuses("Ann", Roll(*table.stamp("Ann")), "Call top or bottom.")


def test_nothing_can_be_kept_or_called_before_the_first_roll():
    table = started()
    table.refuses("Ann", Keep(*table.stamp("Ann"), (1,)), "Roll the dice first.")
    table.refuses("Ann", Call(*table.stamp("Ann"), "top"), "Roll the dice first.")


def test_open_dice_cannot_be_rolled_again_or_called():
    table = started()
    table.play("123466")
    table.refuses("Ann", Roll(*table.stamp("Ann")), "Pick the dice to keep.")
    table.refuses("Ann", Call(*table.stamp("Ann"), "top"), "Pick the dice to keep.")


def test_a_repeated_roll_does_nothing():
    table = started()
    roll = Roll(*table.stamp("Ann"))
    table.play("123466")
    table.refuses("Ann", roll, STALE)


def test_a_repeated_keep_does_nothing_even_if_the_new_roll_has_those_dice():
    table = started()
    table.play("123466")
    keep = Keep(*table.stamp("Ann"), (6,))
    table.play("/6 66666")
    table.refuses("Ann", keep, STALE)


def test_a_call_sent_before_the_die_landed_does_nothing():
    table = started(tops_or_bottoms=True)
    table.play("146662")
    call = Call(*table.stamp("Ann"), "top")
    table.play("/14666 ?")
    table.refuses("Ann", call, STALE)


def test_a_move_from_an_earlier_round_does_nothing():
    table = started()
    roll = Roll(*table.stamp("Ann"))
    table.score(20, 0, 0)
    table.next_round()
    table.refuses("Ann", roll, STALE)


def test_a_move_out_of_turn_does_nothing():
    table = started()
    table.refuses("Bob", Roll(*table.stamp("Bob")), "not your turn")
    table.refuses("Bob", Roll(*table.stamp("Ann")), "not your turn")


def test_a_move_naming_another_seat_does_nothing():
    table = started()
    table.refuses("Ann", Roll(*table.stamp("Bob")), STALE)


@pytest.mark.parametrize("name", ["Asker", "Leaver", "Stranger"])
def test_a_move_from_someone_without_a_seat_does_nothing(name):
    table = started("Ann Bob Leaver")
    table.join("Asker")
    table.leave("Leaver")
    table.refuses(name, Roll(*table.stamp("Ann")), "You have no seat")


@pytest.mark.parametrize("set_up", [Pot, between_rounds])
def test_a_move_outside_a_round_does_nothing(set_up):
    table = set_up()
    table.refuses("Ann", Roll(table.state.round_id, 1, 0), "No round is being played.")
