"""The Daily: answers, streaks and the result."""

from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from coach.models import Answer, Daily
from coach.puzzles import daily, days, streaks
from coach.puzzles.pool import THEMES, pool
from midnight.devices import possessions
from tables.models import Player
from tests.coach.puzzles.harness import TODAY, Solver, right, stored, wrong

FIRST = f"/daily/{TODAY}/1/"
PUZZLE = days.puzzles(TODAY)[0]


def test_a_question_gives_nothing_away_and_stores_nothing(at):
    page = Solver().get("/daily/")
    assert page.values("aria-pressed") == ["false"] * len(PUZZLE.roll)
    assert [word for word in ("%", "Best", THEMES[PUZZLE.theme].title) if word in page.text] == []
    assert [link for link in page.values("href") if "explorer" in link] == []
    assert not Player.objects.exists()


def test_a_verdict_has_the_cost_the_reason_and_the_explorer(at):
    ann = Solver()
    page = ann.post("/puzzles/0-111556-20/", keep="16")
    assert "So close The qualifier can wait −5.4% to win" in page.text
    assert "The 1 can wait: beating 20 takes high dice" in page.text
    assert "by keeping 1 and 6." in page.text
    explorer = next(link for link in page.values("href") if "explorer" in link)
    assert "Keeping 1 and 6 cost 5.4% in Win" in ann.get(explorer).text


def test_an_answer_is_final(at):
    ann = Solver()
    ann.post(FIRST, keep=wrong(PUZZLE))
    before = stored()
    assert "that answer stands" in ann.post(FIRST, keep=right(PUZZLE)).text
    assert "Your keep" in ann.get(FIRST).text
    assert "Your keep" in ann.get(f"/puzzles/{PUZZLE.id}/").text
    assert "Puzzle 2 of 6" in ann.get("/daily/").text
    assert stored() == before


@pytest.mark.parametrize(
    ("path", "keep", "said"),
    [
        (FIRST, "", "Keep at least one die."),
        (FIRST, "1111111", "Those dice are not in your roll."),
        (FIRST, "7", "A die"),
        (f"/daily/{TODAY}/2/", right(days.puzzles(TODAY)[1]), "in order"),
        (f"/daily/{TODAY}/7/", "1", "A Daily has 6 puzzles."),
        ("/daily/2027-03-12/1/", "1", "not that day anywhere on Earth yet"),
        ("/daily/2027-02-30/1/", "1", "not a date"),
        ("/puzzles/0-000000-99/", "1", "no such puzzle"),
        ("/puzzles/hand-1-0/1/", "1", "no such puzzle"),
        (f"/puzzles/{PUZZLE.id}/1/", right(PUZZLE), "not due"),
    ],
)
def test_what_cannot_be_answered_gets_a_sentence_and_changes_nothing(at, path, keep, said):
    assert said in Solver().post(path, keep=keep).text
    assert not any(stored())
    assert not Player.objects.exists()


def test_the_day_is_the_players_own_and_opens_once_it_has_begun_anywhere(at):
    at("2027-03-10 09:59")
    assert "not that day anywhere" in Solver().get("/daily/2027-03-11/").text
    at("2027-03-10 10:00")
    assert "Puzzle 1 of 6" in Solver().get("/daily/2027-03-11/").text
    shown = [Solver(1, hours).get("/daily/").values("hx-post")[0] for hours in (-11, 0, 14, 15)]
    assert shown == [f"/daily/2027-03-{day}/1/" for day in ("09", "10", "11", "10")]


def test_the_result_has_the_other_players_and_a_text_with_no_spoiler(at):
    for seed, missing in ((2, (1, 2, 3)), (3, ())):
        Solver(seed).play(missing=missing)
    Solver(4).play(places=[1])
    (ann := Solver()).play(missing=[6])
    page = ann.get("/daily/")
    assert "5 of 6" in page.text
    assert "You beat 1 of 2" in page.text
    assert "You and 2 others" in Solver(2).get("/daily/").text
    assert page.values("data-text")[0][:-1] == "Midnight Daily #434 · 5/6\n⭐⭐⭐⭐⭐"
    assert page.values("data-share") == [f"http://testserver/daily/{TODAY}/"]
    assert "1 day streak" in ann.get("/").text
    crowd = Player.objects.bulk_create(Player(id=str(n), name="Bob") for n in range(23))
    Daily.objects.bulk_create(Daily(player=player, day=TODAY, score=0) for player in crowd)
    assert "You beat 96% of 25" in ann.get("/daily/").text


def test_a_streak_crosses_a_leap_day_and_ends_with_a_missed_day_that_cannot_be_mended(at):
    ann = Solver()
    for day in ("02-28", "02-29", "03-01"):
        assert possessions.of(ann.id) == []
        at(f"2028-{day} 23:59")
        ann.play()
    assert "Save a recovery key" in ann.get("/daily/").text
    at("2028-03-02 23:59")
    assert ann.streak == 3
    at("2028-03-03 00:00")
    assert ann.streak == 0
    ann.play(date(2028, 3, 2))
    ann.play()
    assert "not for its own date" in ann.get("/daily/2028-03-02/").text
    assert "1-day streak Your longest is 3" in ann.get("/daily/").text


@pytest.mark.parametrize(("finished", "day"), [("00:05", 10), ("09:00", 11)])
def test_a_daily_that_midnight_interrupts_counts_for_its_day_if_soon_finished(at, finished, day):
    at("2027-03-10 23:58")
    (ann := Solver()).play(places=[1, 2])
    at(f"2027-03-11 {finished}")
    ann.play(TODAY, places=[3, 4, 5, 6])
    assert streaks.of(ann.id, ann.offset).days == {date(2027, 3, day)}


@pytest.mark.parametrize("link", [5, 10, 11])
def test_any_days_link_that_is_taken_up_before_midnight_counts_for_that_day(at, link):
    (ann := Solver()).play(date(2027, 3, link), places=[1])
    at("2027-03-10 23:55")
    ann.play(date(2027, 3, link), places=[2])
    at("2027-03-11 00:02")
    ann.play(date(2027, 3, link), places=[3, 4, 5, 6])
    assert TODAY in streaks.of(ann.id, ann.offset).days


@pytest.mark.slow
@pytest.mark.parametrize("link", [21, 30])
def test_any_days_link_keeps_the_streak_going(at, link):
    ann, seen = Solver(hours_ahead=-8), []
    for day in range(27, 32):
        at(f"2027-03-{day} 20:00")
        ann.play(date(2027, 3, link) if day == 29 else None)
        seen.append(ann.streak)
    assert seen == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(("lands_at", "streak"), [(11, 3), (-5, 1)])
def test_a_date_that_a_flight_east_takes_away_breaks_no_streak(at, lands_at, streak):
    at("2027-03-10 16:00")
    (ann := Solver(hours_ahead=-8)).play()
    at("2027-03-12 09:00")
    ann.travel(lands_at)
    ann.play()
    assert ann.streak == streak


def test_a_streak_travels_west_and_east(at):
    at("2027-03-10 20:00")
    (ann := Solver(hours_ahead=11)).play()
    ann.travel(-8)
    assert (ann.today, ann.streak) == (TODAY, 1)
    ann.play()
    at("2027-03-11 20:00")
    assert "6 of 6" in ann.get("/daily/").text
    ann.travel(11)
    ann.play()
    assert ann.streak == 3


def test_the_audit_sets_marks_against_answers(at):
    Solver().play(places=[1, 2])
    assert list(daily.faults()) == []
    Answer.objects.first().delete()
    assert "2 marks for 1 answers" in next(daily.faults())


def fill(players):
    """Each has a hundred answers, and has finished today."""
    first = Player.objects.count()
    made = Player.objects.bulk_create(Player(f"p{first + n}", "P", "sky") for n in range(players))
    Daily.objects.bulk_create(Daily(player=it, day=TODAY, score=3) for it in made)
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO coach_answer (player_id, puzzle, attempt, keep, mark, gain)"
            " VALUES (%s, %s, '0', '1', 'best', 1)",
            [(it.id, puzzle) for puzzle in list(pool())[:100] for it in made],
        )


@pytest.mark.slow
def test_the_result_and_the_next_puzzle_cost_no_more_queries_with_100_000_answers(at):
    (ann := Solver()).play(TODAY - timedelta(1))
    ann.play()
    counts = []
    for players, beaten in ((1, "1 of 1"), (999, "100% of 1,000")):
        fill(players)
        with CaptureQueriesContext(connection) as queries:
            assert f"You beat {beaten}" in ann.get("/daily/").text
            assert ann.dealt()
        counts.append(len(queries))
    assert Answer.objects.count() > 100_000
    assert counts[0] == counts[1] > 0
