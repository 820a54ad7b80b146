"""Two requests, tabs or devices never give a second first answer."""

from functools import partial

import pytest

from coach.models import Answer, Daily, PuzzleRating
from coach.puzzles import days, ratings
from tests.coach.puzzles.harness import right, wrong
from tests.support.crowd import at_once
from tests.support.devices import another_device


@pytest.mark.parametrize("paths", [("daily", "daily"), ("stream", "stream"), ("daily", "stream")])
def test_two_devices_that_answer_at_once_are_rated_once(site, crowd, paths):
    today, phone = days.today({}), crowd.person("Ann")
    laptop, puzzle = another_device(crowd, phone), days.puzzles(today)[0]
    address = {"daily": f"/daily/{today}/1/", "stream": f"/puzzles/{puzzle.id}/"}
    sent = zip((phone, laptop) * 2, paths * 2, (right, wrong, wrong, right), strict=True)
    replies = at_once(*(partial(who.post, address[to], keep=how(puzzle)) for who, to, how in sent))
    assert [reply.status for reply in replies] == [302] * 4
    rated = Answer.objects.get(gain__isnull=False)
    assert ratings.of(rated.player_id) == ratings.NEWCOMER + rated.gain
    assert Answer.objects.count() <= len(set(paths))
    assert [len(it.marks) for it in Daily.objects.all()] == [1] * ("daily" in paths)
    assert PuzzleRating.objects.count() == 1
