"""The pool, the Daily's calendar, and the two commands."""

import hashlib
import json
from collections import Counter
from datetime import date, timedelta
from fractions import Fraction
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from coach.puzzles import days, dealing, derive, problems
from coach.puzzles.pool import A_DAY, DAYS, FILE, THEMES, pool
from coach.solver.trays import keeps
from tests.coach import plain

POOL = list(pool().values())


def run(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_ids_and_past_days_never_change():
    first = "\n".join(FILE.read_text().splitlines()[:2160])
    assert hashlib.sha256(first.encode()).hexdigest()[:16] == "8ffb4e99a13d7c74"
    assert " ".join(it.id for it in days.puzzles(date(2026, 12, 26))) == (
        "5-13355-16 466-146-23 555-144-20 446-146-21 55-2566-17 0-112446-20"
    )
    assert days.number(date(2026, 12, 26)) == 360


@pytest.mark.slow
def test_the_list_is_what_the_solver_derives():
    assert derive.derive() == POOL


@pytest.mark.parametrize("beats", [[20], pytest.param(derive.BEATS, marks=pytest.mark.slow)])
def test_every_answer_agrees_with_the_plain_solver_and_is_no_near_tie(beats):
    assert {puzzle.beat for puzzle in POOL} == set(derive.BEATS)
    for puzzle in (puzzle for puzzle in POOL if puzzle.beat in beats):
        solver, problem = plain.solved((1, 4), puzzle.beat), problems.of_puzzle(puzzle)
        figures = {keep: solver.after(puzzle.kept + keep) for keep in keeps(puzzle.roll)}
        worths = {keep: it.win if puzzle.beat else it.average for keep, it in figures.items()}
        top, second = sorted(set(worths.values()), reverse=True)[:2]
        assert set(puzzle.best) == {keep for keep in worths if worths[keep] == top}
        assert set(puzzle.best) == {keep for keep in worths if problem.mark(keep) == "best"}
        assert top - second >= (Fraction(2, 100) if puzzle.beat else Fraction(3, 10))


def test_the_pool_is_large_and_varied():
    positions = {(tuple(sorted(it.kept)), tuple(sorted(it.roll)), it.beat) for it in POOL}
    assert len(positions) == len(FILE.read_text().splitlines()) >= 2000
    themes = Counter(puzzle.theme for puzzle in POOL)
    assert themes.keys() == THEMES.keys()
    assert all(50 < count < len(POOL) / 4 for count in themes.values())
    assert 0.3 < sum(len(puzzle.best[0]) == 1 for puzzle in POOL) / len(POOL) < 0.6


@pytest.mark.parametrize("place", range(A_DAY))
def test_a_place_in_the_daily_gives_away_neither_the_answer_nor_the_theme(place):
    asked = POOL[place::A_DAY]
    assert max(Counter(puzzle.best for puzzle in asked).values()) < 0.3 * DAYS
    assert max(Counter(puzzle.theme for puzzle in asked).values()) < 0.6 * DAYS
    assert sum(set(puzzle.best[0]) == {6} for puzzle in asked) < 0.45 * DAYS


def test_from_2027_each_kind_of_answer_is_as_likely_at_every_place():
    year = [days.puzzles(days.BALANCED_FROM + timedelta(n)) for n in range(DAYS)]
    ids = [puzzle.id for day in year for puzzle in day]
    assert sorted(ids) == sorted(pool())
    assert hashlib.sha256(" ".join(ids).encode()).hexdigest()[:16] == "0936be86b49103bd"
    for kind in dealing.kind_of, lambda puzzle: len(puzzle.best[0]):
        places = [Counter(map(kind, asked)) for asked in zip(*year, strict=True)]
        for each in set().union(*places):
            counts = [place[each] for place in places]
            assert max(counts) - min(counts) < 0.1 * DAYS
    assert days.puzzles(days.BALANCED_FROM - days.ONE_DAY) == POOL[42:48]


def test_a_daily_that_was_begun_before_a_late_upgrade_keeps_its_puzzles():
    listed = POOL[48:54]
    assert days.puzzles_begun_with(days.BALANCED_FROM, []) != listed
    assert days.puzzles_begun_with(days.BALANCED_FROM, [listed[0].id, listed[1].id]) == listed


def test_the_casual_bot_gets_most_hard_ones_wrong():
    hard = sorted(POOL, key=lambda puzzle: puzzle.difficulty)[-len(POOL) // 3 :]
    fooled = [it for it in hard if derive.casual_keep(it.kept, it.roll, it.beat) not in it.best]
    assert len(fooled) > 0.9 * len(hard)


def test_a_day_runs_from_easy_to_hard_and_none_returns_within_six_months():
    last_seen = {}
    for day in (days.FIRST + timedelta(n) for n in range(800)):
        difficulties = [puzzle.difficulty for puzzle in days.puzzles(day)]
        assert (len(difficulties), difficulties) == (6, sorted(difficulties))
        for puzzle in days.puzzles(day):
            assert (day - last_seen.get(puzzle.id, date.min)).days > 184
            last_seen[puzzle.id] = day


@pytest.mark.parametrize(("keep", "mark"), [((6,), "best"), ((1, 6), "close"), ((2,), "miss")])
def test_a_keep_is_marked_by_what_it_gives_up(keep, mark):
    position = problems.Problem("", (), (1, 2, 3, 3, 5, 6), problems.Situation(to_beat=20))
    assert position.mark(keep) == mark


def test_the_commands_need_no_database():
    listed = json.loads(run("puzzles", "--json"))["puzzles"]
    day = json.loads(run("daily", "--date", "2027-01-01", "--json"))["puzzles"]
    assert len(listed) == len(POOL)
    assert [it["id"] for it in day] == [it.id for it in days.puzzles(date(2027, 1, 1))]
    assert all(it in listed and {"kept", "roll", "beat", "best"} < it.keys() for it in day)
    assert run("daily", "--date", " 2027/1/1 ") == run("daily", "--date", "2027-01-01")
    assert len(run("daily").splitlines()) == 7


@pytest.mark.parametrize("typed", ["2027-02-29", "tomorrow", "", "2025-12-31"])
def test_a_date_with_no_daily_is_refused_in_a_sentence(typed):
    with pytest.raises(CommandError, match=r"not a date|first Daily was on 1 January 2026"):
        run("daily", "--date", typed)
