"""Best play under each rule for ties, and when a 24 pays double."""

import json
from fractions import Fraction
from functools import cache
from io import StringIO
from typing import get_args

import pytest
from django.core.management import CommandError, call_command

from coach.bots import perfect
from coach.review.judging import review
from coach.solver.core import SCORES
from coach.solver.situations import Situation
from coach.solver.whole_table import place, seat_values
from tables.rules.hand import Hand, Variant
from tables.rules.moves import Contest, HandEnded, Terms, Tie
from tests.coach import plain
from tests.tables.friends.rules.harness import started

TIES = get_args(Tie)
every_rule = pytest.mark.parametrize(
    ("tie", "double_24"), [(tie, double_24) for tie in TIES for double_24 in (False, True)]
)


@every_rule
def test_two_seats_are_worth_the_same_under_any_rule_for_ties(tie, double_24):
    edge = 0.085282 if double_24 else 0.079385
    assert seat_values(2, tie=tie, double_24=double_24) == pytest.approx([-edge, edge], abs=5e-7)


@every_rule
@pytest.mark.parametrize("seats", [3, 5, pytest.param(12, marks=pytest.mark.slow)])
def test_the_seat_values_add_up_to_zero(seats, tie, double_24):
    assert sum(seat_values(seats, tie=tie, double_24=double_24)) == pytest.approx(0, abs=1e-11)


def gains(scores, contest):
    """Each seat's antes from a whole round's scores, straight from the rules."""
    seats, pot = len(scores), Fraction(contest.pot, contest.ante)
    best = [seat for seat, score in enumerate(scores) if 0 < score == max(scores)]
    if len(best) == 1 or (best and contest.tie in ("split", "roll-off")):
        paid = [pot / len(best) * (seat in best) for seat in range(seats)]
    else:
        paid = [pot / seats if contest.tie == "carry-over" or contest.rolling_off else 1] * seats
    if contest.double_24 and len(best) == 1 and max(scores) == 24 and not contest.rolling_off:
        paid = [chips + seats * (seat in best) - 1 for seat, chips in enumerate(paid)]
    return [chips - (pot / seats if contest.rolling_off else 1) for chips in paid]


def plainly(contest):
    """Given the scores so far, every seat's exact value, by the plain solver."""

    @cache
    def values(scores):
        if len(scores) == contest.players:
            return gains(scores, contest)
        after = [values((*scores, score * (score >= 4))) for score in SCORES]
        chances = plain.chances(tuple(each[len(scores)] for each in after))
        return [
            sum(chance * after[score][seat] for score, chance in chances.items())
            for seat in range(contest.players)
        ]

    return values


@pytest.mark.slow
@every_rule
def test_three_seats_agree_with_the_plain_solver(tie, double_24):
    exact = plainly(Contest(10, 30, 3, 2, False, 0, tie, double_24))(())
    solved = seat_values(3, tie=tie, double_24=double_24)
    assert solved == pytest.approx([float(value) for value in exact], abs=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        ("carry-over", False, False),
        ("carry-over", True, False),
        ("split", True, False),
        ("push", True, False),
        ("roll-off", True, True),
    ],
)
def test_hands_for_a_fuller_pot_agree_with_the_plain_solver(rules):
    table = Contest(10, 130, 4, 0, False, 0, *rules)
    values = plainly(table)
    for scores in (0, 0), (20, 9), (21, 21), (24, 0), (0, 0, 0), (19, 19, 19):
        to_beat, seat = max(scores), len(scores)
        leaders = scores.count(to_beat) * bool(to_beat)
        contest = table.but(still_to_roll=3 - seat, tied=leaders > 1, leaders=leaders)
        worth = Situation(to_beat=to_beat, played_for=contest).worth(())
        assert worth == pytest.approx(float(values(scores)[seat]) * 10, abs=1e-10)


def test_a_pot_that_keeps_carrying_over_is_solved_once():
    def solves_after(pot):
        Situation(played_for=Contest(10, pot, 3, 2, False, 0, "carry-over")).worth(())
        return place.cache_info().misses

    assert len({solves_after(pot) for pot in (30, 60, 90, 127)}) == 1


def test_the_perfect_bot_and_my_hands_go_for_a_24_only_where_it_pays_double():
    hand = Hand(keeps=((1, 4, 6, 6),), kept_from=((1, 4, 6, 6, 2, 2),), roll=(5, 6))
    for double_24, best in (False, (5, 6)), (True, (6,)):
        contest = Contest(10, 40, 4, 0, False, 1, double_24=double_24)
        assert perfect(hand, Terms(1, None, 18, played_for=contest)) == best
        judged = review(HandEnded(None, hand.keep((5, 6)), 18, contest)).rolls[-1]
        assert (judged.best, judged.cost > 0) == (best, double_24)


@pytest.mark.parametrize(
    ("rules", "scores", "chips"),
    [
        ({"tie": "split"}, (20, 9, 20), 5),
        ({"tie": "split"}, (20, 20, 20), 0),
        ({"tie": "carry-over"}, (20, 20, 9, 9, 9, 21), 50),
        ({"double_24": True}, (20, 9, 24), 40),
        ({"double_24": True}, (24, 9, 9), -20),
        ({"double_24": True, "tie": "split"}, (24, 9, 24), 5),
    ],
)
def test_the_last_hand_of_a_round_is_worth_what_the_table_then_pays(rules, scores, chips):
    table = started("Ann Bob Cy", **rules)
    for score in scores:
        if not table.in_round:
            table.next_round()
        table.score(score)
    # Only the carried pot had an earlier round, whose ante is no part of this hand.
    paid = table.nets["Cy"] + 10 * (len(scores) // 3 - 1)
    assert review(table.told(HandEnded)[-1]).result == pytest.approx(chips) == paid


def test_a_tied_hand_and_its_roll_off_add_up_to_what_the_table_pays():
    table = started("Ann Bob Cy", tie="roll-off", double_24=True)
    table.score(20, 9, 20, 19, 24)
    results = [review(it).result for it in table.told(HandEnded) if it.who.name == "Cy"]
    assert results == pytest.approx([5, 15])
    assert table.nets["Cy"] == 20


def test_a_hand_from_before_house_rules_is_judged_as_a_push():
    stored = Situation(to_beat=20, played_for=Contest(10, 40, 4, 0, tied=True))
    assert [stored.payoff(score) for score in (19, 20, 21, 24)] == [0, 0, 30, 30]


@pytest.mark.parametrize("tie", TIES)
def test_the_odds_command_takes_the_house_rules(tie):
    out = StringIO()
    call_command("odds", "--seats=3", f"--tie={tie}", "--double-24", "--json", stdout=out)
    assert json.loads(out.getvalue())["seat_values"] == seat_values(3, Variant.ONE_FOUR, tie, True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--seats=3", "--tie=toss"], "must be push, carry-over, roll-off or split."),
        (["--seats=3", "--tie="], "must be push, carry-over, roll-off or split."),
        (["--tie=split"], "give --seats too."),
        (["--double-24"], "give --seats too."),
    ],
)
def test_the_odds_command_refuses_bad_house_rules_in_a_sentence(arguments, said):
    with pytest.raises(CommandError, match=said):
        call_command("odds", *arguments)
