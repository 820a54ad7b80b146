"""The exact figures, the command that prints them, and a long run of the game against them."""

import json
import os
import re
from collections import defaultdict
from fractions import Fraction
from io import StringIO
from math import sqrt
from statistics import fmean, stdev

import pytest
from django.core.management import call_command
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from coach.solver.dealer import main_bet_worth
from dealer import edges
from dealer.rules.bets import Bet
from dealer.rules.messages import Settled
from tables.rules.dice import SeededDice
from tables.rules.moves import Keep, Roll
from tests.dealer.harness import SIDES, Alone
from tests.support.server import ROOT

HANDS = int(os.environ.get("MIDNIGHT_HANDS", 5000))


def printed(*arguments):
    call_command("edges", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_the_house_edges():
    assert {bet: round(float(edge) * 100, 1) for bet, edge in edges.edges().items()} == {
        Bet.MAIN: 2.0,
        Bet.ODD: 5.0,
        Bet.EVEN: 5.0,
        Bet.TWO_PAIR: 7.7,
        Bet.TWENTY_ONE: 7.2,
        Bet.DEALER_NO_QUALI: 1.1,
    }


def test_the_edges_are_exact_and_come_from_the_chips_really_paid():
    exact = edges.edges()
    assert exact[Bet.ODD] == exact[Bet.EVEN] == Fraction(1, 20)
    assert exact[Bet.TWO_PAIR] == 1 - Fraction(25950, 46656) * Fraction(83, 50)
    assert exact[Bet.TWENTY_ONE] == 1 - Fraction(4332, 46656) * 10
    assert exact[Bet.DEALER_NO_QUALI] == 1 - 7 * edges.dealer_misses()


def test_the_dealers_figures():
    assert float(edges.dealer_stands()) == pytest.approx(0.6245239444, abs=1e-10)
    assert float(edges.dealer_misses()) == pytest.approx(0.1412858571, abs=1e-10)


def test_the_coach_is_told_what_a_hand_is_worth():
    assert main_bet_worth(24) == Fraction(3, 2)
    assert main_bet_worth(0) == edges.dealer_misses() - 1


def test_the_command_prints_json_at_full_precision():
    figures = json.loads(printed("--json"))
    keys = ["beat_the_dealer", "odd", "even", "two_pair", "twenty_one", "dealer_no_quali"]
    assert list(figures) == keys
    assert figures["odd"] == 0.05
    assert figures["beat_the_dealer"] == float(edges.edges()[Bet.MAIN])


def test_the_command_prints_a_table():
    assert "Two pair 2 to 3 7.6710%" in " ".join(printed().split())


def test_the_manual_has_the_figures_that_the_command_prints():
    figures = r"\d+\.\d{4}%"
    assert re.findall(figures, (ROOT / "docs/dealer.md").read_text()) == re.findall(
        figures, printed()
    )


def test_how_to_play_gives_the_figures():
    text = strip_tags(render_to_string("dealer/guide.html"))
    assert all(f"{figure}%" in text for figure in (2.0, 5.0, 7.7, 7.2, 1.1, 62.5, 14.1))


def returns_of(hands, *sides):
    """What each bet gained per chip, hand by hand, for a player who plays perfectly."""
    table, returns = Alone(dice=SeededDice(b"a long night")), defaultdict(list)
    table.bet(50, *sides)
    for _ in range(hands):
        table.leave_with(1000)
        table.events.clear()
        table.send("Ann", Roll(*table.stamp("Ann")))
        while (hand := table.hand_of("Ann")).roll:
            keep = edges.best_reply().best(hand.kept, hand.roll)
            table.send("Ann", Keep(*table.stamp("Ann"), keep))
        table.wait(60)
        for settled in table.told(Settled):
            returns[settled.bet].append(settled.gain / settled.stake)
        assert table.chips() == 1000 + sum(gain for _, gain in table.gains())
    return returns


@pytest.mark.slow
def test_a_long_run_of_the_game_returns_what_the_edges_say(record_property):
    returns = returns_of(HANDS, *SIDES)
    for bet, edge in edges.edges().items():
        kept, error = -fmean(returns[bet]), stdev(returns[bet]) / sqrt(HANDS)
        record_property(bet.value, f"{kept:.4f} ± {error:.4f}")
        assert len(returns[bet]) == HANDS
        assert kept == pytest.approx(edge, abs=3 * error), bet


def test_the_dealers_early_stop_never_changes_who_wins():
    assert returns_of(300)[Bet.MAIN] == returns_of(300, Bet.DEALER_NO_QUALI)[Bet.MAIN]
