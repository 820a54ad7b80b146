"""Wallets, and the bets that are open when a moderator acts."""

import re
from functools import partial

import pytest

from dealer.models import Wallet
from dealer.rules.wallet import LARGEST_ADJUSTMENT
from moderation.models import Action
from tables import audit
from tests.moderation.moderator import everything, id_of, player_page, table_page
from tests.support.crowd import at_once


def wallet(tab):
    return Wallet.objects.values_list("chips", "staked").get(player=id_of(tab))


def test_an_adjustment_is_a_transfer_that_an_open_page_shows(site, crowd, mo):
    (ann,) = crowd.table("Ann", "dealer")
    answer = mo.do(player_page(ann), "adjust_wallet", sign=1, chips=" 250 ", reason="A lost bet")
    assert "Adjusted the wallet of Ann by +250, to 1,250" in answer
    assert "1,250 chips" in answer
    site.skip(0)
    ann.sees("1,250")
    mo.do(player_page(ann), "adjust_wallet", sign=-1, chips=1250)
    assert wallet(ann) == (0, 0)
    assert audit.faults_of_banks() == []
    assert Action.objects.earliest("id").reason == "A lost bet"


def test_a_bad_adjustment_is_refused_in_words(site, crowd, mo):
    (ann,) = crowd.table("Ann", "dealer")
    page, before = player_page(ann), everything(site)
    assert "holds only 1,000" in mo.do(page, "adjust_wallet", sign=-1, chips=1001)
    for chips in 0, -5, "1,5", "lots", LARGEST_ADJUSTMENT + 1:
        assert "whole number from 1 to" in mo.do(page, "adjust_wallet", sign=1, chips=chips)
    assert (everything(site), wallet(ann)) == (before, (1000, 0))
    mo.do(page, "adjust_wallet", sign=1, chips=LARGEST_ADJUSTMENT)
    assert wallet(ann) == (1000 + LARGEST_ADJUSTMENT, 0)


def test_an_adjustment_sent_twice_is_made_once(crowd, mo):
    (ann,) = crowd.table("Ann")
    form = mo.fill(player_page(ann), "adjust_wallet", sign=1, chips=5)
    for _ in range(2):
        mo.send(player_page(ann), "adjust_wallet", **form)
    assert wallet(ann) == (1005, 0)


@pytest.mark.parametrize("action", ["close_table", "ban_player"])
def test_ending_a_hand_against_the_dealer_gives_the_bets_back(site, crowd, mo, action):
    (ann,) = crowd.table("Ann", "dealer")
    crowd.roll(ann, "123456")
    assert "in open bets" in mo.read(player_page(ann))
    mo.do(table_page(ann) if action == "close_table" else player_page(ann), action, term="A day")
    ann.sees("A moderator closed it")
    assert wallet(ann) == (1000, 0)
    assert site.faults(ann.code) == audit.faults_of_banks() == []
    assert "from Ann’s bets to Ann’s wallet" in mo.read(table_page(ann))


@pytest.mark.parametrize("typed", ["1,000", "+1,000", "1 000"])
def test_an_amount_is_read_as_the_admin_prints_it(crowd, mo, typed):
    (ann,) = crowd.table("Ann")
    assert "by +1,000, to 2,000" in mo.do(player_page(ann), "adjust_wallet", sign=1, chips=typed)


def test_an_adjustment_is_not_shown_as_a_table(crowd, mo):
    (ann,) = crowd.table("Ann", "dealer")
    pages = player_page(ann), "/admin/tables/table/", "/admin/tables/table/?q=Ann"
    for _ in range(2):
        mo.do(player_page(ann), "adjust_wallet", sign=1, chips=5)
    for page in pages:
        links = set(re.findall(r"/admin/tables/table/\d+/", mo.get(page).source))
        assert links == {table_page(ann)}
    assert "Tables played at1 " in ann.browser.get("/me/data/").text


def test_an_adjustment_does_not_count_as_sitting_down(crowd, mo, monkeypatch):
    monkeypatch.setattr("moderation.admin.players.PAGE_LENGTH", 1)
    (ann,), _ = crowd.table("Annabel"), crowd.table("Cyril")
    mo.do(player_page(ann), "adjust_wallet", sign=1, chips=5)
    assert re.findall("Annabel|Cyril", mo.read("/admin/tables/player/")) == ["Cyril"]


def test_a_double_tap_adjusts_once_and_says_what_was_done(crowd, mo):
    (ann,) = crowd.table("Ann")
    form = mo.fill(player_page(ann), "adjust_wallet", sign=-1, chips=600)
    send = partial(mo.send, player_page(ann), "adjust_wallet", **form)
    answers = [*at_once(send, send), send()]
    assert all("Adjusted the wallet of Ann by -600, to 400" in answer for answer in answers)
    assert not any("holds only" in answer for answer in answers)
    assert (wallet(ann), Action.objects.count()) == ((400, 0), 1)
