"""The rules of thumb, each held against the solver."""

from collections import Counter
from fractions import Fraction

import pytest

from coach.solver.goals import SCORES_TO_BEAT, best_play, outlook
from coach.solver.odds import HIGH_SCORES, odds, openings, win_given_up, worth_rolled_again
from coach.solver.trays import rolls
from tables.rules.hand import DICE, Variant, missing, reach
from tests.coach import plain

ONE_FOUR = Variant.ONE_FOUR


def choices(to_beat, variant=ONE_FOUR):
    """The state, roll and best keep of each position that is neither lost nor cooked."""
    start, play = plain.State(6, variant.qualifiers, 0), best_play(variant, to_beat)
    for kept, roll in plain.positions(variant.qualifiers):
        keep = play.best(kept, roll)
        if reach(kept + keep, variant) >= (to_beat or 1):
            yield start.keep(kept), roll, keep


def scoring(state, keep):
    dice = list(keep)
    for face in set(state.needed) & set(keep):
        dice.remove(face)
    return dice


@pytest.mark.parametrize("variant", Variant)
def test_for_the_average_qualifiers_are_kept_on_sight_and_little_else_until_both_are_in(variant):
    for state, roll, keep in choices(None, variant):
        seen = tuple(face for face in state.needed if face in roll)
        assert set(seen) <= set(keep)
        if seen != state.needed:
            assert keep == (seen or (max(roll),))


def test_for_the_average_with_both_qualifiers_in_a_die_stays_by_how_many_would_be_rolled():
    most_rolled = Counter()
    for state, roll, keep in choices(None):
        if not state.needed:
            assert keep.count(6) == roll.count(6)
            # One die has to stay, whatever it shows, and that one is the highest.
            assert keep[-1] == max(roll)
            for face in keep[:-1]:
                most_rolled[face] = max(most_rolled[face], len(roll) - len(keep) + 1)
    assert most_rolled == {6: 3, 5: 2, 4: 1}


def test_a_die_is_worth_more_rolled_in_company():
    one, two, three, four = map(worth_rolled_again, (1, 2, 3, 4))
    assert Fraction(7, 2) == one < 4 < two < 5 < three < four < 6


def test_below_17_playing_for_the_average_gives_up_little_win():
    assert all(0 < win_given_up(to_beat) < 0.031 for to_beat in range(4, 17))
    assert all(win_given_up(to_beat) > 0.05 for to_beat in range(18, 24))


@pytest.mark.parametrize("to_beat", SCORES_TO_BEAT)
def test_from_18_up_half_the_openings_change_and_from_17_a_qualifier_may_go_back(to_beat):
    first = openings(to_beat)
    assert first.rolls == 462
    assert (first.played_differently >= first.rolls / 2) == (to_beat >= 18)
    play = best_play(ONE_FOUR, to_beat)
    thrown_back = (
        missing(play.best((), roll), ONE_FOUR) != missing(roll, ONE_FOUR) for roll in rolls(DICE)
    )
    assert any(thrown_back) == (to_beat >= 17)


@pytest.mark.parametrize("to_beat", [4, 18, 23])
def test_a_certain_win_is_taken(to_beat):
    stops = [
        keep == roll
        for state, roll, keep in choices(to_beat)
        if not (end := state.keep(roll)).needed and end.points > to_beat
    ]
    assert set(stops) == {True}


@pytest.mark.parametrize("to_beat", range(20, 25))
def test_for_a_high_score_a_lower_face_than_6_is_seldom_kept_by_choice(to_beat):
    chosen = [
        (face, state.keep(keep))
        for state, _, keep in choices(to_beat)
        if len(keep) > 1 and state.keep(keep).loose
        for face in scoring(state, keep)
    ]
    lower = [(face, after) for face, after in chosen if face < 6]
    assert len(lower) < len(chosen) / 10
    assert all(face == 5 and not after.needed for face, after in lower)


@pytest.mark.parametrize("to_beat", [12, 18, 20, 22])
def test_a_die_below_the_pace_stays_only_when_one_has_to(to_beat):
    for state, roll, keep in choices(to_beat):
        after = state.keep(keep)
        for face in scoring(state, keep) if len(keep) > 1 else ():
            # The pace to tie, with every other die of the keep already in.
            need, dice = to_beat - after.points + face, after.loose - len(after.needed) + 1
            assert face >= need / dice, (state, roll)


@pytest.mark.parametrize("to_beat", HIGH_SCORES)
def test_a_pace_above_6_is_out_of_reach(to_beat):
    for kept in {kept for kept, _ in plain.positions((1, 4))}:
        state = plain.State(6, (1, 4), 0).keep(kept)
        dice = state.loose - len(state.needed)
        lost = outlook(kept, ONE_FOUR, to_beat).chase.win == 0
        assert lost == (to_beat - state.points > 6 * dice or dice < 0)


def test_a_24_can_only_be_tied():
    chase = odds().chasing[24]
    assert chase.beat == 0 < chase.win == chase.tie / 2


def test_the_odds_cover_the_scores_asked_for():
    assert list(odds().chasing) == [18, 19, 20, 21, 22, 23, 24]
    wins = [chase.win for chase in odds(scores=SCORES_TO_BEAT).chasing.values()]
    assert len(wins) == 21
    assert wins == sorted(wins, reverse=True)
