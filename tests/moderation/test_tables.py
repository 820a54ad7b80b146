"""What a moderator reads of a table and does to it, and what its players then see."""

import pytest
from django.utils import timezone

from moderation.models import Action
from tables.models import Seat, Table
from tests.moderation.moderator import everything, id_of, player_page, table_page
from tests.support.crowd import at_once

TABLES = "/admin/tables/table/"


def seat_row(tab):
    return Seat.objects.get(table__code=tab.code, player=id_of(tab)).id


def test_closing_in_mid_round_gives_the_stakes_back_and_tells_every_page(site, crowd, mo):
    ann, bob = crowd.game("Ann Bob")
    crowd.roll(ann, "123456")
    assert site.state(ann.code).pot > 0
    assert "Closed table" in mo.do(table_page(ann), "close_table")
    for tab in ann, bob:
        tab.sees("A moderator closed it")
    state = site.state(ann.code)
    assert (state.pot, set(state.totals.values()) - {0}) == (0, set())
    assert site.faults(ann.code) == []
    assert "from the pot to Bob" in mo.read(f"{table_page(ann)}?show=ledger")


def test_an_action_is_logged_with_who_when_and_why(crowd, mo):
    (ann,), began = crowd.table("Ann"), timezone.now()
    mo.do(table_page(ann), "close_table", reason="A scam in every name")
    line = Action.objects.get()
    assert (line.moderator, line.reason, line.code) == ("mo", "A scam in every name", ann.code)
    assert line.created_at >= began
    for page in "/admin/moderation/action/", table_page(ann):
        assert "A scam in every name" in mo.read(page)
    assert "scam" not in ann.catch_up().html.text


def test_nothing_is_done_without_a_reason_or_with_one_too_long(site, crowd, mo):
    (ann,) = crowd.table("Ann")
    before = everything(site)
    assert "Give a reason" in mo.do(table_page(ann), "close_table", reason="  ")
    assert "at most 300" in mo.do(table_page(ann), "close_table", reason="x" * 301)
    assert everything(site) == before
    assert "Closed table" in mo.do(table_page(ann), "close_table", reason="x" * 300)


def test_two_moderators_closing_at_once_close_it_once(site, crowd, moderator):
    ann, _ = crowd.game("Ann Bob")
    page, both = table_page(ann), (moderator("mo"), moderator("flo"))
    forms = [(who, who.fill(page, "close_table")) for who in both]
    at_once(*(lambda w=who, f=form: w.send(page, "close_table", **f) for who, form in forms))
    assert Action.objects.count() == site.events(ann.code).count("Closed") == 1
    assert site.faults(ann.code) == []


def test_an_unlisted_table_plays_on_and_its_host_cannot_list_it_again(crowd, mo):
    (ann,), bob = crowd.table("Ann"), crowd.person("Bob")
    assert bob.listed() == [ann.code]
    assert "Unlisted" in mo.do(table_page(ann), "unlist_table")
    for private in True, False:
        ann.send({"type": "SetPrivate", "private": private})
    assert bob.listed() == []
    assert bob.knock(ann.code) is None


def test_removing_the_player_whose_turn_it_is_passes_the_turn_on(site, crowd, mo):
    ann, bob, _ = crowd.game("Ann Bob Cy")
    assert "Removed Ann" in mo.do(table_page(ann), "remove_player", seat=seat_row(ann))
    ann.sees("A moderator removed you")
    bob.sees("Ann is removed by a moderator.")
    bob.until(lambda: bob.offers("Roll"))
    assert site.faults(ann.code) == []


def test_a_removed_player_must_ask_to_come_back(site, crowd, mo):
    ann, bob = crowd.table("Ann Bob")
    mo.do(player_page(bob), "remove_player", seat=seat_row(bob))
    assert bob.browser.knock(ann.code) is None
    assert site.seated(ann.code) == ["Ann"]
    assert ann.catch_up().offers("Answer")


def test_removing_someone_who_has_just_left_changes_nothing(site, crowd, mo):
    ann, bob = crowd.table("Ann Bob")
    form = mo.fill(table_page(ann), "remove_player", seat=seat_row(bob))
    bob.leave()
    before = everything(site)
    assert "not at the table" in mo.send(table_page(ann), "remove_player", **form)
    assert everything(site) == before


def test_a_table_is_found_by_its_code_however_typed_and_by_a_players_name(site, crowd, mo):
    (ann,), _ = crowd.table("Änn"), crowd.table("Bob")
    for typed in ann.code.lower(), f"{ann.code[:3]}+{ann.code[3:]}", f"{site.url}/t/{ann.code}":
        found = mo.read(f"{TABLES}?q={typed}")
        assert ("Änn" in found, "Bob" in found) == (True, False)
    assert "Änn" in mo.read(f"{TABLES}?q=%C3%A4n")
    assert "No tables" in mo.read(f"{TABLES}?q=%25")


def test_events_and_the_ledger_are_told_in_words(crowd, mo):
    ann, _ = crowd.between_rounds("Ann Bob")
    events, ledger = mo.read(table_page(ann)), mo.read(f"{table_page(ann)}?show=ledger")
    assert "Bob scores 24" in events
    assert "Bob scores 24" not in ledger
    assert "from Ann to the pot" in ledger
    assert "from the pot to Bob" in ledger


@pytest.mark.parametrize(
    ("tie", "told"),
    [
        ("carry-over", "Carried over: a tie on 21. The pot of 20 stays."),
        ("roll-off", "Ann and Bob tie on 21, and play another hand."),
        ("split", "Ann and Bob split the pot of 20."),
    ],
)
def test_the_history_says_what_the_house_rule_did_with_a_tie(site, crowd, mo, tie, told):
    ann, bob = crowd.table("Ann Bob")
    ann.tap("SetOptions", tie=tie)
    bob.catch_up().tap("Ready")
    site.script("1 6")
    ann.tap("Start")
    for player in ann, bob:
        crowd.hand(player, "145556")
    assert told in mo.read(table_page(ann))


def test_a_table_that_cannot_be_read_is_listed_and_its_history_shown(site, crowd, mo):
    (ann,) = crowd.table("Ann")
    site.hang_up(ann)
    Table.objects.update(snapshot="{")
    assert "Unreadable" in mo.read(TABLES)
    assert "Ann sits down" in mo.read(table_page(ann))
    before = everything(site)
    assert "cannot be read" in mo.do(player_page(ann), "remove_player", seat=seat_row(ann))
    assert everything(site) == before


def test_a_party_is_read_and_closed_as_any_table_is(site, crowd, mo):
    ann, bob = crowd.table("Ann Bob", "party")
    ann.tap("Start")
    for tab in ann, bob:
        crowd.hand(tab, "145555")
    assert "Bob" in mo.read(table_page(ann))
    assert "Closed table" in mo.do(table_page(ann), "close_table")
    bob.sees("A moderator closed it")
    assert site.faults(ann.code) == []
