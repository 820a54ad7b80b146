"""The solver, against the reference figures and against a plain solver on every position."""

import doctest
from fractions import Fraction
from pathlib import Path

import pytest

from coach.parsing import read_dice
from coach.solver.core import solve
from coach.solver.goals import best_play, outlook, own_score, win_against
from coach.solver.ranking import advise
from coach.solver.trays import keeps, rolls, trays
from tables.rules.hand import Variant
from tests.coach import plain
from tests.coach.goals import GOALS

ONE_FOUR = Variant.ONE_FOUR


def test_the_size_of_the_game():
    every_roll = [
        roll for tray in trays(ONE_FOUR).numbers if tray.loose for roll in rolls(tray.loose)
    ]
    assert len(trays(ONE_FOUR).numbers) == 291
    assert len(every_roll) == len(plain.positions((1, 4))) == 8325
    assert sum(len(keeps(roll)) for roll in every_roll) == 77101


@pytest.mark.parametrize(("variant", "average"), [("1-4", 18.6763371958), ("1-2", 18.7030827370)])
def test_the_best_average(variant, average):
    assert outlook((), Variant(variant), None).average == pytest.approx(average, abs=5e-11)


@pytest.mark.parametrize("variant", Variant)
def test_playing_for_the_average_qualifies_as_often_as_21_dice_can(variant):
    qualify = outlook((), variant, None).qualify
    assert qualify == 1 - 2 * Fraction(5, 6) ** 21 + Fraction(4, 6) ** 21
    assert qualify == pytest.approx(0.9567270636, abs=5e-11)


@pytest.mark.parametrize(("to_beat", "win"), [(18, 0.76269233), (20, 0.52840437), (24, 0.04999483)])
def test_the_win_of_a_fresh_hand(to_beat, win):
    assert outlook((), ONE_FOUR, to_beat).chase.win == pytest.approx(win, abs=5e-9)


@pytest.mark.parametrize(
    ("kept", "roll", "to_beat", "keep", "worth"),
    [
        ("", "123466", None, "1466", 20.2361),
        ("", "123356", None, "1", 18.2146),
        ("", "123356", 20, "6", 0.5434),
        ("146", "256", None, "56", 20.5),
        ("14", "2356", None, "6", 19.4249),
    ],
)
def test_reference_positions(kept, roll, to_beat, keep, worth):
    advice = advise(read_dice(kept), read_dice(roll), to_beat=to_beat)
    assert advice.best == read_dice(keep)
    assert advice.outlook(advice.best).worth == pytest.approx(worth, abs=5e-5)


@pytest.mark.parametrize(("variant", "to_beat"), GOALS)
def test_a_plain_solver_agrees_on_every_keep_of_every_position(variant, to_beat):
    solver = plain.solved(variant.qualifiers, to_beat)
    for kept, roll in plain.positions(variant.qualifiers):
        advice = advise(kept, roll, variant, to_beat)
        assert advice.keeps.keys() == plain.keeps(roll)
        figures = [as_plain(figures) for figures in advice.keeps.values()]
        assert figures == [solver.after(kept + keep) for keep in advice.keeps]
        assert figures[0] == solver.best(solver.start.keep(kept), roll)
        assert figures[1:] == sorted(figures[1:], key=lambda keep: keep[:2], reverse=True)


def as_plain(figures):
    win, beat, tie = (c.win, c.beat, c.tie) if (c := figures.chase) else (0, 0, 0)
    return win, figures.average, figures.qualify, beat, tie


def test_the_chances_of_all_scores_add_up_to_exactly_one():
    play = best_play(ONE_FOUR, 20)
    assert {sum(play.chances(kept).values()) for kept in trays(ONE_FOUR).examples} == {1}
    assert play.chances((1, 4, 6, 6, 6)) == dict.fromkeys(range(19, 25), Fraction(1, 6))


def test_a_tie_break_decides_only_among_equal_keeps():
    def twenty(score):
        return score >= 20

    bare, then_average = solve(ONE_FOUR, twenty), solve(ONE_FOUR, twenty, own_score)
    assert (
        bare.expected(twenty)
        == then_average.expected(twenty)
        == pytest.approx(0.6245239444, abs=5e-11)
    )
    assert then_average.chances()[0] == pytest.approx(0.1412858571, abs=5e-11)
    assert bare.best((1, 4, 2, 2), (2, 6)) == (2, 6)
    assert then_average.best((1, 4, 2, 2), (2, 6)) == (6,)


@pytest.mark.parametrize(
    "rescaled",
    [lambda win: win * 10**40 - 1, lambda win: win / 7**30, lambda win: float(win) * 0.3 - 0.1],
    ids=["huge", "tiny", "float"],
)
def test_equal_keeps_stay_equal_under_any_kind_of_number(rescaled):
    def payoff(score):
        return rescaled(Fraction(score > 20))

    usual = solve(ONE_FOUR, lambda score: score > 20, own_score)
    assert (solve(ONE_FOUR, payoff, own_score).ranks == usual.ranks).all()


def test_a_fractional_payoff_is_weighed_exactly():
    assert (
        solve(ONE_FOUR, win_against(20)).expected(win_against(20))
        == plain.solved((1, 4), 20).after(()).win
    )


def test_a_solution_is_kept():
    assert best_play(ONE_FOUR, 21) is best_play(ONE_FOUR, 21)


def test_the_example_in_the_docs_runs():
    page = Path(__file__).parents[2] / "docs" / "solver.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.failed == 0 < result.attempted
