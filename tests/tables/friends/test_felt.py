"""What the felt shows: a crowd's leader, roller and next player, the jackpot and the rules."""

import pytest

from tables.friends.rules.commands import EnterScore, SetOptions, Start
from tests.support.client import Html
from tests.tables.friends.rules.harness import Phone, RealDice, started
from tests.tables.rules.harness import player_id
from tests.tables.screens.simulation import page, seen

SEVEN = "Ann Bob Cy Dee Eve Fay Gus"


def region(table, name, viewer="Ann"):
    return Html(seen(table, viewer and player_id(viewer)).regions[name].html).text.strip()


def test_six_players_need_no_spotlight():
    assert region(started("Ann Bob Cy Dee Eve Fay"), "spotlight") == ""


@pytest.mark.parametrize(
    ("scores", "shown"),
    [
        ((), "Leader Nobody yet Rolling Your turn Up next Bob"),
        ((19, 21), "Leads with 21 Bob Rolling Cy Up next Dee"),
        ((21, 21), "2 tied on 21 You Rolling Cy Up next Dee"),
        ((0, 0, 0, 0, 0, 20), "Leads with 20 Fay Rolling Gus Up next The result"),
    ],
)
def test_a_crowd_is_shown_who_leads_who_rolls_and_who_is_next(scores, shown):
    table = started(SEVEN)
    table.score(*scores)
    assert region(table, "spotlight") == f"{shown} All 7 You −10"


def test_a_race_is_led_by_the_highest_total_and_not_by_the_rounds_best_hand():
    table = started(SEVEN, race=True)
    table.score(4, 24, 4, 4, 4, 4, 4, 15)
    assert region(table, "spotlight", "Cy").startswith("Leads with 24 Bob Rolling Bob Up next You")
    assert region(table, "leader", None) == "Leads with 24 Bob"


def test_a_pot_that_has_carried_over_is_a_jackpot_until_it_is_won():
    table = started("Ann Bob", tie="carry-over")
    for pot, times in (40, "once"), (60, "twice"), (80, "3 times"):
        table.score(20, 20)
        table.next_round()
        for viewer in "Ann", None:
            assert f"Jackpot {pot} Carried over {times}" in region(table, "stakes", viewer)
    table.score(20, 21)
    table.next_round()
    assert region(table, "stakes").startswith("Pot 20")


def test_house_rules_are_printed_on_the_felt_and_the_big_screen():
    table = started(tie="split", double_24=True)
    assert "Ties split · 1·4·24 pays double" in region(table, "layout")
    assert "Ties split" in region(table, "invitation", None)
    assert "rules-in-force" not in page(started(), "Ann")


def test_house_rules_are_printed_on_the_felt_for_real_dice_too():
    table = started(kind=RealDice, tie="split")
    assert region(table, "layout") == "Ties split"
    assert "Real dice · Ante 10" in region(table, "bar")


def test_real_dice_have_nothing_to_check_and_no_trays():
    table = Phone("Ann Bob")
    assert "proof" in Html(page(table, "Ann")).values("data-opens")
    table.send("Ann", SetOptions(real_dice=True))
    table.send("Ann", Start(table.seat_id("Ann")))
    for score in 20, 21:
        table.send("Ann", EnterScore(table.state.entry, score))
        html = page(table, "Ann")
        assert "proof" not in Html(html).values("data-opens")
        assert 'class="tray' not in html.partition("<aside")[0]
