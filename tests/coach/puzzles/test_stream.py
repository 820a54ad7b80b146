"""Rated puzzles, and what comes back."""

from datetime import timedelta
from random import Random

import pytest

from coach.models import Answer, PuzzleRating
from coach.puzzles import days, ratings, stream
from coach.puzzles.pool import faces, pool
from coach.solver.trays import keeps
from tables.models import Player
from tables.players import profiles
from tests.coach.puzzles.harness import TODAY, Solver, right, stored, wrong


def test_a_first_answer_moves_both_ratings_and_a_later_one_neither(at):
    ann, puzzle = Solver(), days.puzzles(TODAY)[0]
    ann.post(f"/puzzles/{puzzle.id}/", keep=right(puzzle))
    after = ratings.of(ann.id), PuzzleRating.objects.get().rating
    assert after[0] > ratings.NEWCOMER
    assert after[1] < puzzle.difficulty
    ann.play(places=[1], missing=[1])
    assert (ratings.of(ann.id), PuzzleRating.objects.get().rating) == after


def test_the_stream_follows_the_rating_and_a_reload_skips_nothing(at):
    ann, dealt = Solver(), []
    assert ann.dealt() == ann.dealt()
    for _ in range(8):
        aim = (ratings.of(ann.id) or ratings.NEWCOMER) - stream.EASIER
        dealt.append(pool()[ann.solve().split("/")[2]])
        assert abs(dealt[-1].difficulty - aim) < 50
    assert len(set(dealt)) == 8
    assert dealt[-1].difficulty > dealt[0].difficulty + 200


def returns(ann, at, puzzle, last, missing=()):
    """The days of March on which it is dealt."""
    found = []
    for day in range(10, last):
        at(f"2027-03-{day} 12:00")
        if puzzle in ann.dealt():
            rating = ratings.of(ann.id)
            ann.solve(wrong if day in missing else right)
            assert ratings.of(ann.id) == rating
            found.append(day)
            ann.solve()
    return found


@pytest.mark.parametrize(("missing", "dates"), [((), [11, 13, 17]), ([13], [11, 13, 14, 16, 20])])
def test_a_missed_puzzle_comes_back_unrated_after_one_three_and_seven_days(at, missing, dates):
    ann = Solver()
    assert returns(ann, at, ann.solve(wrong), 23, missing) == dates


def test_returns_alternate_with_new_puzzles_and_each_is_answered_once(at):
    (ann := Solver()).play(missing=[1, 2])
    at("2027-03-25 12:00")
    dealt = [ann.solve() for _ in range(5)]
    assert [address.endswith("/2/") for address in dealt] == [True, False, True, False, False]
    before = stored()
    assert "that answer stands" in ann.post(dealt[0], keep=wrong(days.puzzles(TODAY)[0])).text
    assert stored() == before


def test_the_stream_goes_on_when_every_puzzle_has_been_answered(at):
    profiles.store((ann := Solver()).id)
    Answer.objects.bulk_create(
        Answer(player_id=ann.id, puzzle=puzzle, attempt="0", keep="1", mark="best", gain=0)
        for puzzle in pool()
    )
    assert ann.solve() != ann.solve()
    assert Answer.objects.filter(gain=None).count() == 2


@pytest.mark.slow
def test_players_of_three_strengths_end_in_that_order_of_rating(at):
    random, found = Random(1424), []
    for knows in (0.15, 0.55, 0.95):
        player = Player.objects.create(id=f"knows {knows}", name="P", colour="sky").id
        for _ in range(50):
            turn = stream.next_turn(player, TODAY, timedelta())
            puzzle = turn.problem.puzzle
            guess = random.choice(sorted(keeps(puzzle.roll)))
            stream.answer(
                player, turn, faces(right(puzzle)) if random.random() < knows else guess, TODAY
            )
        found.append(ratings.of(player))
    assert found[0] + 100 < found[1] < found[2] - 100
