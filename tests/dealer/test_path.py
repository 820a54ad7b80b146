"""Dealer games over real sockets: nothing to gain by interrupting, and nothing to see early."""

import json
from functools import partial

import pytest

from dealer.rules.bets import Bet
from dealer.rules.rounds import DEALERS_PACE
from tables.models import Table
from tables.proof.record import faults, read_record
from tables.rules.dice import SeededDice
from tests.dealer.harness import SIDES
from tests.support.crowd import Crowd, at_once
from tests.support.server import Server

FAIR_ROLL = SeededDice.roll
COACHING = ("coach", "best keep", "average", "use it", "hint")


def bet_on_everything(tab):
    for side in SIDES:
        assert tab.send({"type": "SetSideBet", "side": side, "on": True}) is None


def everything_sent(tab):
    tab.catch_up()
    return json.dumps(tab.messages) + tab.browser.get(f"/t/{tab.code}").source


def test_a_reload_a_second_tab_and_the_way_back_from_home_find_the_same_dice(site, crowd):
    ann = crowd.person("Ann").start_table("dealer")
    bet_on_everything(ann)
    roll = ann.command("Roll")
    ann.send(roll)
    dice, settled = ann.dice, site.events(ann.code)
    site.hang_up(ann)
    for tab in ann.browser.open(ann.code), ann.browser.start_table("dealer"):
        assert (tab.code, tab.dice) == (ann.code, dice)
        assert "moved on" in tab.send(roll)
    assert site.events(ann.code) == settled
    assert (settled.count("Staked"), settled.count("Settled")) == (1, 4)


def test_two_tabs_that_roll_at_once_stake_once(site, crowd):
    ann = crowd.person("Ann").start_table("dealer")
    tabs = [ann, ann.browser.open(ann.code)]
    refusals = at_once(*(partial(tab.send, tab.command("Roll")) for tab in tabs))
    assert (refusals.count(None), site.events(ann.code).count("Staked")) == (1, 1)


def test_leaving_a_bad_hand_does_not_bring_its_stake_back(crowd):
    ann = crowd.person("Ann").start_table("dealer")
    crowd.roll(ann, "222333")
    assert ann.browser.post(f"/t/{ann.code}/leave").headers["Location"] == "/dealer/"
    again = ann.browser.start_table("dealer")
    assert (again.code != ann.code, again.regions["chips"]) == (True, "950")


def test_four_players_who_keep_in_the_same_instant_all_count(site, crowd):
    tabs = crowd.table("Ann Bob Cy Di", "dealer_table")
    for tab in tabs:
        tab.tap("Ready")
    for tab in tabs:
        crowd.roll(tab, "145555")
    keeps = [partial(tab.send, tab.command("Keep", faces=tab.dice)) for tab in tabs]
    assert at_once(*keeps) == [None] * 4
    assert site.state(tabs[0].code).round.dealers_turn


@pytest.mark.parametrize("game", ["dealer", "dealer_table"])
def test_no_coach_and_none_of_the_dealers_dice_are_sent_before_their_time(site, crowd, game):
    ann = crowd.person("Ann").start_table(game)
    if game == "dealer_table":
        ann.tap("Ready")
    crowd.hand(ann, "142355")
    site.script("123356 14665")
    for waiting, rolls in enumerate((["1, 2, 3, 3, 5, 6", "1, 4, 6, 6, 5"], ["1, 4, 6, 6, 5"])):
        # They have not even been drawn, so no encoding of them can be in what was sent.
        assert len(site.rolls) == len(rolls)
        assert everything_sent(ann).count("The dealer</bdi></b> rolls") == 2 * waiting
        assert ann.browser.get(f"/t/{ann.code}/dice/1.json").status == 404
        site.skip(DEALERS_PACE)
    dice = SeededDice(bytes(Table.objects.get(code=ann.code).secret))
    assert dice.seed(1).hex() not in everything_sent(ann)
    site.skip(DEALERS_PACE)
    ann.sees("You lose 50")
    assert [word for word in COACHING if word in everything_sent(ann).lower()] == []


def test_nobody_is_sent_another_players_wallet(site, crowd):
    ann, bob = crowd.table("Ann Bob", "dealer_table")
    crowd.roll(ann.browser.start_table("dealer"), "146666")
    site.skip(0)
    ann.sees("1,075")
    seen = everything_sent(bob) + bob.browser.get(f"/t/{ann.code}/tv").source
    assert "1,075" not in seen


@pytest.mark.slow
def test_a_server_killed_in_mid_hand_has_the_same_dice_and_settles_each_bet_once(
    tmp_path, new_database
):
    with Server(tmp_path, IGNORE_STALLS="1", **new_database()) as server, Crowd(server) as crowd:
        ann = crowd.person("Ann").start_table("dealer")
        bet_on_everything(ann)

        def restart():
            server.kill()
            ann.close()
            server.start()
            ann.connect()

        server.script("142356 146661 1")
        ann.tap("Roll")
        dice = ann.dice
        restart()
        assert ann.dice == dice
        ann.tap("Keep", faces=dice)
        restart()
        server.skip(20)
        ann.until(lambda: ann.offers("Roll"))
        settled = server.sql("SELECT data FROM tables_event WHERE kind = 'Settled'")
        bets = [json.loads(data)["bet"] for (data,) in settled]
        assert sorted(bets) == sorted(Bet)
        assert ann.regions["chips"] == "1,295"
    assert server.audit().returncode == 0


def test_a_rounds_record_proves_the_players_dice_and_the_dealers(site, crowd, monkeypatch):
    monkeypatch.setattr(SeededDice, "roll", FAIR_ROLL)
    ann = crowd.person("Ann").start_table("dealer_table")
    ann.tap("Ready")
    for _ in range(10):
        site.skip(30)
    record = read_record(ann.browser.get(f"/t/{ann.code}/dice/1.json").source.encode())
    assert (list(faults(record)), {roll.seat for roll in record.rolls}) == ([], {0, 1})
