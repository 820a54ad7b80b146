"""What a keep costs, and how figures and keeps are put into words."""

from fractions import Fraction

import pytest

from coach.explain import words
from coach.parsing import read_dice
from coach.solver.ranking import Cost, advise
from tables.rules.values import Refused

OPENING = (6, 1, 3, 2, 5, 3)


def test_chasing_a_keep_costs_win():
    advice = advise((), OPENING, to_beat=20)
    cost = advice.cost((6, 1))
    assert cost == Cost(advice.outlook((6,)).worth - advice.outlook((1, 6)).worth, points=0)
    assert words.cost(cost) == "5.4% in Win"


def test_for_the_average_a_keep_costs_points():
    assert advise((1, 4, 6, 6), (6, 4)).cost((6,)) == Cost(win=0, points=Fraction(1, 2))


def test_a_keep_equal_in_win_costs_its_average():
    advice = advise((1, 4, 4), (3, 5, 5), to_beat=17)
    assert advice.best == (5, 5)
    assert advice.cost((5,)).win == 0
    assert words.cost(advice.cost((5,))) == "0.3 points"


def test_a_certain_win_is_taken_and_another_as_certain_costs_nothing():
    advice = advise((1, 4, 6, 6), (6, 1), to_beat=18)
    assert advice.best == (1, 6)
    assert advice.outlook((6,)).average > advice.outlook((1, 6)).average
    assert not advice.cost((6,))
    assert words.cost(advice.cost((6,))) == "0"


def test_a_cooked_hand_has_no_win_and_is_played_for_its_average():
    cooked, free = (advise((1, 4, 2), (2, 3, 6), to_beat=to_beat) for to_beat in (24, None))
    assert {figures.chase.win for figures in cooked.keeps.values()} == {0}
    assert [f.average for f in cooked.keeps.values()] == [f.average for f in free.keeps.values()]


@pytest.mark.parametrize("keep", [(), (4,), (6, 6)])
def test_only_dice_of_the_roll_have_a_cost(keep):
    with pytest.raises(Refused):
        advise((), OPENING).cost(keep)


@pytest.mark.parametrize(
    ("kept", "roll", "to_beat"),
    [((), (7,) * 6, None), ((1,), OPENING, None), (OPENING, (), None), ((), OPENING, 0)],
)
def test_an_impossible_position_is_refused(kept, roll, to_beat):
    with pytest.raises(Refused):
        advise(kept, roll, to_beat=to_beat)


@pytest.mark.parametrize(
    ("chance", "said"),
    [
        ("0", "0%"),
        ("1e-12", "<0.1%"),
        ("0.0005", "0.1%"),
        ("0.5", "50.0%"),
        ("0.0625", "6.3%"),
        ("0.99949", "99.9%"),
        ("0.9995", ">99.9%"),
        ("1", "100%"),
    ],
)
def test_only_the_certain_and_the_impossible_are_said_so(chance, said):
    assert words.percent(Fraction(chance)) == said


@pytest.mark.parametrize(
    ("win", "points", "said"),
    [
        ("0.0004", "0", "0.04% in Win"),
        ("3e-9", "0", "0.0000003% in Win"),
        ("0", "0.049", "0.05 points"),
    ],
)
def test_a_real_cost_is_never_rounded_to_nothing(win, points, said):
    assert words.cost(Cost(Fraction(win), Fraction(points))) == said


def test_close_figures_are_told_apart():
    assert words.apart(Fraction("0.5001"), Fraction("0.5002"), words.percent) == (
        "50.01%",
        "50.02%",
    )


@pytest.mark.parametrize(
    ("keep", "roll", "said"),
    [
        ("6", "123356", "Keep the 6 alone"),
        ("6", "2366", "Keep just one 6"),
        ("6461", "123466", "Keep 1, 4, 6 and 6"),
        ("456", "456", "Keep them all"),
        ("56", "56", "Keep them both"),
        ("3", "3", "Keep the 3"),
    ],
)
def test_headlines(keep, roll, said):
    assert words.headline(read_dice(keep), read_dice(roll)) == said
