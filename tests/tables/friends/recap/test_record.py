"""A game round by round: its chart, its highlights and its rows."""

from collections import Counter
from random import Random

import pytest
from django.template.loader import render_to_string

from tables.friends.recap import sheets
from tables.friends.recap.chart import chart
from tables.friends.recap.highlights import highlights
from tables.friends.recap.recap import recap
from tables.rules.hosting import EndGame
from tables.rules.seating.commands import ComeBack, Kick
from tests.support.client import Html
from tests.tables.friends.recap.harness import play_round, played, record, so_far
from tests.tables.friends.rules.harness import RealDice, started


def courses(table):
    return {line.who.name: line.totals for line in chart(record(table)).lines}


def told(table):
    return {
        each.title: (each.figure, [who.name for who in each.people], each.note)
        for each in highlights(record(table))
    }


def rows(table):
    header, *rest = sheets.rows(record(table))
    return [dict(zip(header, row, strict=True)) for row in rest]


def push_with_a_leaver():
    """Cy wins a round, then leaves an ante in a pot that nobody wins."""
    table = played("Ann Bob Cy", (0, 0, 20))
    table.next_round()
    table.leave("Cy")
    table.score(0, 0)
    return table


def test_the_chart_follows_each_net_from_nothing():
    table = played("Ann Bob", (20, 0), (0, 0), (20, 0), (10, 15))
    assert courses(table) == {"Ann": (0, 10, 10, 20, 10), "Bob": (0, -10, -10, -20, -10)}


def test_a_race_is_charted_by_points_and_ends_in_the_middle_of_a_round():
    table = played("Ann Bob", (20, 0), (6, 24), race=True, target=25)
    assert courses(table) == {"Ann": (0, 20, 26), "Bob": (0, 0, 0)}


def test_a_latecomer_is_level_until_they_play_and_a_leaver_stays_where_they_left():
    table = played("Ann Bob", (20, 0))
    table.let_in("Cy")
    table.leave("Bob")
    play_round(table, {"Ann": 0, "Cy": 20})
    assert courses(table) == {"Cy": (0, 0, 10), "Ann": (0, 10, 0), "Bob": (0, -10, -10)}


@pytest.mark.parametrize("race", [False, True])
def test_a_game_in_which_nothing_moved_still_has_a_scale(race):
    drawn = chart(record(played("Ann Bob", (0, 0), race=race)))
    assert 0 in [level.value for level in drawn.levels]
    assert len(drawn.levels) > 1


def test_names_stand_by_their_lines_and_never_share_a_row():
    drawn = chart(record(played("Ann Bob Cy", (20, 0, 0))))
    assert [(line.who.name, line.row) for line in drawn.lines] == [
        ("Ann", 0),
        ("Bob", 3),
        ("Cy", 4),
    ]


def test_the_highlights_of_a_pot_game():
    table = played("Ann Bob", (23, 0), (20, 0))
    table.let_in("Cy")
    play_round(table, {"Ann": 10, "Bob": 15, "Cy": 4})
    assert told(table) == {
        "Best hand": ("23", ["Ann"], "Round 1"),
        "Largest pot": ("30", ["Bob"], "Round 3"),
        "Most often cooked": ("2×", ["Bob"], "2 hands"),
    }


def test_all_who_tie_share_a_highlight():
    shown = told(played("Ann Bob", (22, 0), (10, 22)))
    assert shown["Best hand"] == ("22", ["Ann", "Bob"], "In 2 rounds")


def test_a_highlight_that_a_crowd_has_reached_goes_to_whoever_did_so_most():
    shown = told(played("Ann Bob Cy Di", (24, 24, 24, 24), (0, 24, 0, 0)))
    assert shown["Best hand"] == ("24", ["Bob"], "Most often: 2 times")


def test_a_highlight_that_nobody_earned_says_why():
    assert [note for _, _, note in told(played("Ann Bob", (0, 0))).values()] == [
        "Nobody scored",
        "Nobody won a pot",
        "Nobody was cooked",
    ]


def test_a_race_has_highlights_of_its_own_that_skip_hands_never_played():
    assert told(played("Ann Bob", (0, 12), (20, 12), (5, 24), race=True, target=25)) == {
        "Best hand": ("20", ["Ann"], "Round 2"),
        "Best average": ("12.0", ["Bob"], "Points a hand"),
        "Most no qualis": ("1×", ["Ann"], "1 hand"),
    }


def test_a_score_that_its_player_walked_out_on_is_not_the_best_hand():
    table = started()
    table.score(24)
    table.leave("Ann")
    table.score(10, 12)
    assert told(table)["Best hand"] == ("12", ["Cy"], "Round 1")


def test_each_row_says_how_its_hand_ended():
    table = started("Ann Bob Cy Di Ed")
    table.score(0, 15, 20, 4)
    table.tick()
    table.send("Ed", ComeBack())
    assert [(row["Score"], row["Result"], row["Chips"]) for row in rows(table)] == [
        (0, "No quali", -10),
        (15, "Scored", -10),
        (20, "Won", 40),
        (0, "Cooked", -10),
        (0, "Timed out", -10),
    ]


def test_an_ante_that_came_back_at_the_end_has_a_row():
    theirs = [row for row in rows(push_with_a_leaver()) if row["Player"] == "Cy"]
    assert [(row["Result"], row["Chips"], row["Net"]) for row in theirs] == [
        ("Won", 20, 20),
        ("Left", -10, 10),
        ("Ante returned", 10, 20),
    ]


def test_standings_so_far_are_what_ending_the_game_would_give():
    table = push_with_a_leaver()
    assert so_far(table) == record(table).standings


@pytest.mark.parametrize("race", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_whoever_comes_and_goes_the_rows_add_up_to_the_standings(seed, race):
    random, table = Random(seed), started("Ann Bob Cy Di", race=race, target=500)
    for _ in range(40):
        guest = random.choice(["Cy", "Di", "Ed"])
        if random.random() < 0.2:
            (table.leave if guest in table.seated else table.let_in)(guest)
        elif table.in_round:
            table.score(random.choice([0, 0, 18, 20]))
        else:
            table.next_round()
    while table.in_round and not race:
        table.score(0)
    before, sums = so_far(table), Counter()
    for row in rows(table):
        sums[row["Player"]] += row["Score" if race else "Chips"] or 0
    ended = record(table)
    assert sums == Counter({who.name: total for who, total in ended.totals.items()})
    assert race or before == ended.standings


def test_a_race_given_up_before_its_first_roll_can_be_drawn():
    table = started(race=True)
    table.send("Ann", EndGame())
    context = recap(record(table)) | {"code": "K7M4XP", "round_id": 1}
    assert "Nobody scored" in Html(render_to_string("friends/recap/recap.html", context)).text


def test_500_rounds_have_a_point_each_and_few_labels():
    table = played("Ann Bob", *[(20, 0)] * 500)
    drawn = chart(record(table))
    assert drawn.lines[0].totals == tuple(range(0, 5001, 10))
    assert [tick.value for tick in drawn.rounds] == [100, 200, 300, 400, 500]
    assert [level.value for level in drawn.levels] == [-4000, -2000, 0, 2000, 4000]
    assert len(rows(table)) == 1000


def test_a_race_that_is_won_keeps_its_winner_in_the_standings_so_far():
    table = started("Mum Dad", RealDice, race=True, target=25)
    table.score(20, 20, 0, 24)
    table.send("Mum", Kick(table.seat_id("Dad")))
    assert so_far(table).winners == {table.seat_id("Dad")}
