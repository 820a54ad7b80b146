"""Wallets on the real path: several tables and tabs at once, the audit, and the statement."""

from functools import partial

import pytest
from django.db import IntegrityError, transaction

from dealer.bank import BANK, adjust, chips_of
from dealer.models import Wallet
from dealer.rules.rounds import DEALERS_PACE
from dealer.statement import LINES, statement
from tables import audit
from tables.models import Table, Transfer
from tables.rules.moves import Roll
from tables.rules.seating.commands import Ready, Shut
from tables.rules.values import Refused
from tables.storage import store
from tests.support.cookies import player_id
from tests.support.crowd import at_once


@pytest.fixture(autouse=True)
def every_chip_adds_up(site):
    yield
    assert audit.faults_of_banks() == []
    assert [fault for table in Table.objects.all() for fault in audit.faults(table.code)] == []


@pytest.fixture
def ann(crowd):
    return crowd.person("Ann").start_table("dealer")


def me(tab):
    return player_id(tab.browser.cookies)


def shown(tab):
    return tab.catch_up().regions["chips"]


def leave_with(chips, tab):
    adjust(me(tab), chips - chips_of(me(tab)), "For a test")


def dealer_rolls(site, rolls):
    site.script(rolls)
    for _ in range(len(rolls.split()) + 1):
        site.skip(DEALERS_PACE)


def accepted(code, command, player):
    try:
        return store.apply(code, command, player) is not None
    except Refused:
        return False


def test_one_wallet_serves_every_game_and_the_other_tables_follow_it(site, crowd, ann):
    other = ann.browser.start_table("dealer_table")
    assert shown(ann) == shown(other) == "1,000"
    crowd.roll(ann, "146666")
    site.skip(0)
    other.sees("1,075")
    assert "1,075" in ann.browser.get("/dealer/").text
    assert not Table.objects.filter(due_at__lte=site.now).exists()


def test_a_saved_move_is_shown_even_if_the_other_tables_cannot_be_woken(
    site, crowd, ann, monkeypatch
):
    monkeypatch.setattr("dealer.bank._wake_other_tables", lambda *_: 1 / 0)
    crowd.roll(ann, "222333")
    assert (len(ann.dice), shown(ann)) == (6, "950")
    assert "division by zero" in site.complaints()


def test_looking_at_the_dealers_side_stores_nothing(site, crowd):
    before, ann = site.stored(), crowd.person("Ann")
    assert all("1,000" in ann.get(path).text for path in ("/dealer/", "/dealer/wallet/"))
    assert (site.stored(), Wallet.objects.count()) == (before, 0)


def test_a_wallet_that_bets_at_many_tables_at_once_stakes_only_what_it_holds(site, ann):
    tables = [ann.browser.start_table("dealer_table") for _ in range(4)]
    leave_with(120, ann)
    site.script("222333")
    bets = [(ann.code, Roll(1, 1, 0)), *((tab.code, Ready(True, 0)) for tab in tables)]
    outcomes = at_once(*(partial(accepted, *bet, me(ann)) for bet in bets))
    assert sum(outcomes) == 2
    assert Wallet.objects.values_list("chips", "staked").get() == (20, 100)


def test_tables_that_share_two_wallets_start_at_once_without_a_deadlock(crowd):
    ann, bob = crowd.person("Ann"), crowd.person("Bob")
    starts = []
    for host, guest in [(ann, bob), (bob, ann)] * 3:
        tab = host.start_table("dealer_table")
        last = guest.join(tab.code)
        tab.tap("Ready")
        starts.append(partial(last.send, last.catch_up().command("Ready")))
    assert at_once(*starts) == [None] * 6
    assert list(Wallet.objects.values_list("chips", "staked")) == [(700, 300)] * 2


def test_top_ups_in_the_same_instant_add_1000_once(site, ann):
    tabs = [ann, ann.browser.open(ann.code), ann.browser.start_table("dealer_table")]
    leave_with(5, ann)
    site.skip(0)
    refusals = at_once(*(partial(tab.send, tab.command("TopUp")) for tab in tabs))
    assert sorted(map(str, refusals)) == ["None", *["You still have enough for a bet."] * 2]
    assert chips_of(me(ann)) == 1005


def test_a_bet_open_at_another_table_holds_back_the_top_up(site, crowd, ann):
    other = ann.browser.start_table("dealer_table")
    leave_with(50, ann)
    crowd.hand(ann, "222333")
    site.skip(0)
    other.sees("in a bet at another table")
    assert other.send({"type": "TopUp"}) == "Wait until your open bets are settled."
    dealer_rolls(site, "145555")
    site.skip(0)
    other.tap("TopUp")
    assert shown(other) == "1,000"


def test_the_database_itself_refuses_a_wallet_below_zero(ann):
    with pytest.raises(IntegrityError):
        Wallet.objects.update(chips=-1)


def test_no_browser_can_adjust_a_wallet(ann):
    assert "not one that" in ann.send({"type": "Adjust", "change": 500, "reason": "Please"})


@pytest.mark.parametrize("field", ["chips", "staked"])
def test_the_audit_finds_a_wallet_that_its_transfers_do_not_prove(crowd, ann, field):
    crowd.roll(ann, "123456")
    true = Wallet.objects.values_list(field, flat=True).get()
    Wallet.objects.update(**{field: true + 1})
    [fault] = audit.faults_of_banks()
    assert f"{true + 1}, but its transfers come to {true}." in fault
    Wallet.objects.update(**{field: true})


def test_a_wallet_is_still_proven_once_its_old_tables_are_gone(crowd, ann):
    crowd.roll(ann, "146666")
    ann.leave()
    crowd.roll(ann.browser.start_table("dealer"), "123456")
    old = Table.objects.get(code=ann.code)
    with transaction.atomic():
        BANK.carry_forward([old.id])
        Transfer.objects.filter(event__table=old).delete()
        old.delete()
    assert Wallet.objects.values_list("chips", "brought_forward").get() == (1025, 1075)
    assert [(line.change, line.balance) for line in statement(me(ann))] == [(-50, 1025)]


def test_a_browser_whose_wallet_was_deleted_starts_afresh(crowd, ann):
    crowd.roll(ann, "146666")
    ann.leave()
    Wallet.objects.all().delete()
    assert shown(ann.browser.start_table("dealer")) == "1,000"
    assert statement(me(ann)) == []


def test_an_adjustment_shows_at_the_felt_and_leaves_no_table_open(site, ann):
    assert adjust(me(ann), -250, "A <b>test</b>") == 750
    site.skip(0)
    ann.sees("750")
    assert "Adjusted by a moderator: A <b>test</b> −250" in ann.browser.get("/dealer/wallet/").text
    links = ann.browser.get("/").html.values("href")
    assert [link for link in links if link.startswith("/t/")] == [f"/t/{ann.code}"]


@pytest.mark.parametrize(
    ("change", "reason"), [(0, "1 to 1,000,000"), (10**19, "1 to 1,000,000"), (-1001, "only 1,000")]
)
def test_a_bad_adjustment_changes_nothing(site, ann, change, reason):
    before = site.stored()
    with pytest.raises(Refused, match=reason):
        adjust(me(ann), change, "A test")
    assert site.stored() == before


def test_the_statement_tells_every_kind_of_transfer_in_words(site, crowd, ann):
    ann.send({"type": "SetSideBet", "side": "odd", "on": True})
    crowd.hand(ann, "222333")
    dealer_rolls(site, "222333 22222 2222 222 22")
    crowd.roll(ann, "222222")
    ann.leave()
    again = ann.browser.start_table("dealer")
    crowd.roll(again, "222222")
    store.apply(again.code, Shut(), None)
    leave_with(0, ann)
    last = ann.browser.start_table("dealer")
    last.tap("TopUp")
    assert [(line.what, line.change, line.balance) for line in statement(me(ann))][::-1] == [
        ("Staked 50 on the main bet, and side bets: Odd", -100, 900),
        ("Odd: won 45, plus the stake", 95, 995),
        ("Beat the dealer: stake back, as neither qualified", 50, 1045),
        ("Staked 50 on the main bet, and side bets: Odd", -100, 945),
        ("Odd: lost the stake of 50", 0, 945),
        ("Beat the dealer: forfeited 50 by leaving", 0, 945),
        ("Staked 50 on the main bet", -50, 895),
        ("Beat the dealer: refunded, as a moderator ended the hand", 50, 945),
        ("Adjusted by a moderator: For a test", -945, 0),
        ("Topped up by the house", 1000, 1000),
    ]
    assert "No chips have moved yet" in crowd.person("Bob").get("/dealer/wallet/").text


def test_a_long_statement_has_the_latest_lines_and_skips_none(site, ann):
    for round_id in range(1, LINES + 1):
        site.script("146666")
        store.apply(ann.code, Roll(round_id, 1, 0), me(ann))
    lines = statement(me(ann))
    assert [line.change for line in lines] == [125, -50] * (LINES // 2)
    assert lines[0].balance == 1000 + 75 * LINES


def test_a_line_names_its_table_once_the_dice_of_its_round_can_be_checked(crowd, ann):
    crowd.roll(ann, "146666")
    leave_with(500, ann)
    crowd.roll(ann, "123456")
    assert [line.code for line in statement(me(ann))] == ["", "", ann.code, ann.code]
    ann.leave()
    assert [line.code for line in statement(me(ann))[:3]] == [ann.code, ann.code, ""]
    assert ann.browser.get(f"/t/{ann.code}/dice/2.json").status == 200
