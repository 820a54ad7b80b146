"""A guest's seat is its holder's to answer for, and no part of their record."""

import pytest

from moderation.models import RefusedWord, Report
from tables.models import Event
from tests.moderation.moderator import id_of, player_page, report


@pytest.fixture
def tabs(site, crowd):
    """Ann hosts, and Bob has Kiddo on his phone. It is Ann's turn."""
    ann, bob = crowd.table("Ann Bob")
    bob.tap("AddPlayer", name="Kiddo")
    bob.tap("Ready")
    site.script("1 6 6")
    ann.tap("Start")
    return ann, bob


def play_a_round(crowd, ann, bob):
    for tab, faces in (ann, "142222"), (bob, "143333"), (bob, "146666"):
        crowd.hand(tab, faces)


def test_its_hands_are_not_in_its_holders_record(crowd, tabs):
    play_a_round(crowd, *tabs)
    assert Event.objects.filter(player=id_of(tabs[1])).count() == 1
    assert tabs[1].browser.get("/hands/hands.json").source.count('"game"') == 1


def test_the_coach_stays_closed_until_it_has_played(crowd, tabs):
    ann, bob = tabs
    crowd.hand(ann, "142222")
    crowd.hand(bob, "143333")
    assert bob.browser.get("/hands/").status == 403
    crowd.hand(bob, "146666")
    assert bob.browser.get("/hands/").status == 200


def test_its_name_passes_the_refused_words(crowd):
    RefusedWord.objects.create(word="rude")
    _, bob = crowd.table("Ann Bob")
    assert "not allowed" in bob.send(bob.command("AddPlayer", name="Rude"))


def test_a_report_on_it_is_a_report_on_its_holder(tabs):
    ann, bob = tabs
    assert "Choose who" in report(bob, 3)
    report(ann, 3)
    assert Report.objects.values_list("player", "name").get() == (id_of(bob), "Kiddo")


def test_resetting_its_holders_name_resets_its_own(site, tabs, mo):
    mo.do(player_page(tabs[1]), "reset_name")
    assert not {"Bob", "Kiddo"} & set(site.seated(tabs[0].code))


def test_a_ban_takes_it_too(site, tabs, mo):
    mo.do(player_page(tabs[1]), "ban_player", term="A day")
    assert site.seated(tabs[0].code) == ["Ann"]


def test_forget_me_takes_its_seat_and_its_name(site, crowd, tabs):
    ann, bob = tabs
    play_a_round(crowd, ann, bob)
    assert bob.browser.post("/me/").status == 302
    assert site.seated(ann.code) == ["Ann"]
    assert "Kiddo" not in str(site.stored())
    assert site.faults(ann.code) == []
