"""`manage.py coach` and `manage.py odds`. No test here is given a database."""

import json
from io import StringIO
from shlex import split

import pytest
from django.core.management import CommandError, call_command, load_command_class


def run(line):
    out = StringIO()
    call_command(*split(line), stdout=out)
    return out.getvalue()


def keeps(options):
    return json.loads(run(f"coach --json {options}"))["keeps"]


@pytest.mark.parametrize("name", ["coach", "odds"])
def test_no_system_check_runs_first(name):
    assert load_command_class("coach", name).requires_system_checks == []


def test_json_has_every_distinct_keep_best_first():
    ranked = keeps("--roll 123356")
    assert len({tuple(keep["keep"]) for keep in ranked}) == len(ranked) == 47
    assert ranked == sorted(ranked, key=lambda keep: -keep["average"])
    assert ranked[0] == {
        "keep": [1],
        "average": pytest.approx(18.2146, abs=5e-5),
        "qualify": pytest.approx(1 - (5 / 6) ** 15, abs=1e-15),
        "beat": None,
        "tie": None,
        "win": None,
    }


def test_json_has_the_chances_when_chasing():
    best = keeps("--roll 123356 --beat 20")[0]
    assert best["keep"] == [6]
    assert best["win"] == pytest.approx(0.5434, abs=5e-5)
    assert best["win"] == pytest.approx(best["beat"] + best["tie"] / 2)


def test_a_cooked_position_is_answered_with_no_win():
    assert {keep["win"] for keep in keeps("--kept 142 --roll 236 --beat 24")} == {0}


@pytest.mark.parametrize(
    "roll", ["'2 3 5 6'", "2 3 5 6", "6,5,3,2", "2, 3, 5, 6", "２３，５　６", "٢،٣،٥،٦"]
)
def test_dice_are_read_as_people_type_them(roll):
    assert keeps(f"--kept 4,1 --roll {roll}") == keeps("--kept 14 --roll 2356")


@pytest.mark.parametrize("variant", ["2-4", "24", "4-2", "２－４"])
def test_a_variant_changes_the_qualifiers(variant):
    assert keeps(f"--roll 123356 --variant {variant}")[0]["keep"] == [2]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("coach --roll 123457", "A die must be a whole number from 1 to 6."),
        ("coach --roll 12345²", "A die must be a whole number from 1 to 6."),
        ("coach --kept x --roll 12345", "A die must be a whole number from 1 to 6."),
        ("coach --roll 12345", "Kept and rolled dice must come to 6, and these come to 5."),
        (
            "coach --kept 1 --roll 123456",
            "Kept and rolled dice must come to 6, and these come to 7.",
        ),
        ("coach --kept 123456 --roll ''", "Give the dice that were rolled."),
        ("coach", "Give the dice that were rolled."),
        *(
            (
                f"coach --roll 123456 --beat {typed}",
                "The score to beat must be a whole number from 4 to 24.",
            )
            for typed in ("3", "25", "0", "-5", "20.5", "twenty", "''")
        ),
        ("coach --roll 123456 --variant 3-5", "The variant must be 1-4, 2-4 or 1-2."),
        ("odds --variant red", "The variant must be 1-4, 2-4 or 1-2."),
    ],
)
def test_bad_input_gets_one_clear_line(line, said):
    with pytest.raises(CommandError) as error:
        run(line)
    assert (str(error.value), error.value.returncode) == (said, 1)


def test_the_coach_prints_a_table():
    assert run("coach --kept 1466 --roll 35 --beat 20").splitlines()[-4:] == [
        "Keep     Win    Beat     Tie  Qualify  Average          Cost",
        "5     58.33%  50.00%  16.67%     100%    20.50             0",
        "3 5   50.00%      0%    100%     100%    20.00   8.3% in Win",
        "3     25.00%  16.67%  16.67%     100%    18.50  33.3% in Win",
    ]


def test_odds_as_json():
    odds = json.loads(run("odds --json"))
    assert odds.keys() == {"average", "qualify", "win"}
    assert odds["qualify"] == pytest.approx(0.9567270636, abs=5e-11)
    assert list(odds["win"]) == ["18", "19", "20", "21", "22", "23", "24"]
    assert odds["win"]["20"] == pytest.approx(0.52840437, abs=5e-9)
    other = json.loads(run("odds --json --variant 1-2"))
    assert other["average"] == pytest.approx(18.7030827370, abs=5e-11)


def test_odds_as_a_table():
    rows = [line.split() for line in run("odds").splitlines()]
    assert ["Average", "18.68"] in rows
    assert rows[-1] == ["24", "5.00%", "0%", "10.00%"]


def test_odds_for_a_table_adds_the_seats_starter_first():
    odds = json.loads(run("odds --seats 2 --json"))
    assert odds.keys() == {"average", "qualify", "win", "seat_values"}
    assert odds["seat_values"] == pytest.approx([-0.079385, 0.079385], abs=5e-7)
    rows = [line.split() for line in run("odds --seats 2").splitlines()]
    assert rows[-2:] == [["1", "-0.0794"], ["2", "+0.0794"]]


@pytest.mark.parametrize("typed", ["1", "13", "0", "two", "''", "2.5"])
def test_a_table_has_2_to_12_seats(typed):
    with pytest.raises(CommandError, match=r"seats must be a whole number from 2 to 12\.$"):
        run(f"odds --seats {typed}")


@pytest.mark.parametrize("rivals", ["1", "1,400", "'1, 400'", "1 400"])
def test_a_race_is_ranked_by_the_chance_of_winning_it(rivals):
    ranked = keeps(f"--roll 144566 --needs 22 --rivals {rivals}")
    wins = [keep["win"] for keep in ranked]
    assert (ranked[0]["keep"], round(wins[0], 2)) == ([6, 6], 0.39)
    assert wins == sorted(wins, reverse=True)
    assert run(f"coach --roll 144566 --needs 22 --rivals {rivals}").startswith("Keep 6 and 6.")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--needs 22", "both --needs and --rivals"),
        ("--rivals 3", "both --needs and --rivals"),
        ("--needs 22 --rivals 3 --beat 20", "no score to beat"),
        ("--needs 0 --rivals 3", "from 1 to 500"),
        ("--needs 22 --rivals 3,x", "What a rival needs"),
        (f"--needs 22 --rivals {'9,' * 12}", "at most 11 rivals"),
    ],
)
def test_a_race_that_cannot_be_is_refused(options, said):
    with pytest.raises(CommandError, match=said):
        run(f"coach --roll 144566 {options}")
