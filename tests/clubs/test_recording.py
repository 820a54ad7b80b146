"""A game is in its season exactly once, however it finishes."""

from functools import partial

import pytest
from django.db import OperationalError

from clubs import recording
from clubs.models import Game
from tables.models import Table
from tables.rules.hosting import EndGame
from tables.rules.seating.clocks import CLOSES_AFTER
from tables.storage import store
from tests.clubs.harness import nets, season
from tests.moderation.moderator import table_page
from tests.support.clubs import RULES, gather, join, night, play, send, sit, start
from tests.support.cookies import player_id
from tests.support.crowd import at_once


def test_a_game_is_added_as_it_ends_and_not_again_as_its_table_closes(site, crowd):
    club, *members = gather(crowd, "Ann Bob")
    play(crowd, *(tabs := [sit(it, club) for it in members]))
    assert nets() == {}
    at_once(*[partial(tabs[0].browser.open(tabs[0].code).send, {"type": "EndGame"}) for _ in "12"])
    assert nets() == {"Bob": 10, "Ann": -10}
    for tab in tabs:
        tab.leave()
    assert (Game.objects.count(), site.faults(tabs[0].code)) == (1, [])


def test_play_again_adds_a_second_game_to_the_same_night(site, crowd):
    club, *members = gather(crowd, "Ann Bob")
    tabs = [sit(it, club) for it in members]
    for _ in range(2):
        play(crowd, *tabs)
        tabs[0].tap("EndGame")
        for tab in tabs:
            tab.tap("PlayAgain")
    assert season(members[0], club) == ["1 Bob +20 1 2", "2 Ann You −20 1 0"]
    assert site.faults(tabs[0].code) == []


@pytest.mark.parametrize("how", ["everyone leaves", "hours pass", "a moderator closes it"])
def test_a_game_that_nobody_ended_is_added_when_its_table_closes(site, crowd, how, request):
    club, *members = gather(crowd, "Ann Bob Cy")
    play(crowd, *(tabs := [sit(it, club) for it in members]))
    if how == "everyone leaves":
        for tab in tabs:
            tab.leave()
    elif how == "hours pass":
        site.skip(CLOSES_AFTER + 1)
    else:
        for tab in tabs:
            tab.tap("Ready")  # The antes of a second round go back.
        request.getfixturevalue("mo").do(table_page(tabs[0]), "close_table")
    assert nets() == {"Cy": 20, "Ann": -10, "Bob": -10}
    assert (Game.objects.count(), site.faults(tabs[0].code)) == (1, [])


def test_a_table_at_which_no_round_was_played_adds_nothing(crowd):
    club, ann = gather(crowd, "Ann")
    sit(ann, club).leave()
    assert "0 nights played" in ann.get(club).text


def test_a_table_that_is_not_a_clubs_adds_nothing(crowd):
    _, ann, bob = gather(crowd, "Ann Bob")
    host = ann.start_table()
    play(crowd, host, bob.join(host.code))
    host.tap("EndGame")
    assert nets() == {}


def test_an_ending_that_is_not_committed_is_not_in_the_season(site, crowd, monkeypatch):
    club, *members = gather(crowd, "Ann Bob")
    play(crowd, *(tabs := [sit(it, club) for it in members]))
    record = recording.record

    def record_and_die(*arguments):
        record(*arguments)
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(recording, "record", record_and_die)
        with pytest.raises(OperationalError):
            store.apply(tabs[0].code, EndGame(), player_id(members[0].cookies))
    assert (nets(), "GameEnded" in site.events(tabs[0].code)) == ({}, False)
    tabs[0].tap("EndGame")
    assert nets() == {"Bob": 10, "Ann": -10}


def test_house_rules_are_counted_as_they_paid(crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    send(ann, f"{club}/settings/rules", **RULES | {"tie": "carry-over", "double_24": "on"})
    start(crowd, *(tabs := [sit(ann, club), sit(bob, club)]))
    for hands in ("145555", "145555"), ("145555", "146666"):
        for tab, faces in zip(tabs, hands, strict=True):
            crowd.hand(tab, faces)
        for tab in tabs if hands[1] == "145555" else ():
            tab.tap("Ready")
    tabs[0].tap("EndGame")
    assert nets() == {"Bob": 30, "Ann": -30}
    assert "Largest pot 40 Bob" in ann.get(club).text


def test_a_race_counts_for_wins_and_moves_no_chips(crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    send(ann, f"{club}/settings/rules", **RULES | {"race": "True"})
    night(crowd, club, ann, bob)
    assert season(ann, club) == ["1 Bob 1 1", "2 Ann You 1 0"]
    text = ann.get(club).text
    assert ("Wins, night by night" in text, "Square up" in text) == (True, False)


def test_a_guest_appears_by_name_and_keeps_their_score_on_joining(crowd):
    club, ann = gather(crowd, "Ann")
    host, cy = sit(ann, club), crowd.person("Cy")
    play(crowd, host, cy.join(host.code))
    host.tap("EndGame")
    assert season(ann, club)[0] == "1 Cy Guest +10 1 1"
    assert cy.get(f"{club}/seasons/1/").status == 403
    join(cy, club)
    assert season(ann, club) == ["1 Cy +10 1 1", "2 Ann You −10 1 0"]


def test_a_guest_on_a_members_phone_is_one_person_from_night_to_night(site, crowd):
    club, ann = gather(crowd, "Ann")
    for typed in "Gran", "GRAN":
        tab = sit(ann, club)
        assert tab.send({"type": "AddPlayer", "name": typed}) is None
        site.script("1 6")
        tab.tap("Start")
        crowd.hand(tab, "145555")
        crowd.hand(tab, "146666")
        tab.leave()
    assert season(ann, club) == ["1 Gran Guest +20 2 2", "2 Ann You −20 2 0"]


def test_a_bot_is_in_the_season_as_a_bot_even_if_its_table_has_to_be_salvaged(site, crowd, mo):
    club, ann = gather(crowd, "Ann")
    (tab := sit(ann, club)).tap("AddBot")
    site.script("1 6")
    tab.tap("Start")
    crowd.hand(tab, "146666")
    site.script("222222")
    for _ in range(3):
        site.skip(5)
    assert "RoundPlayed" in site.events(tab.code)
    Table.objects.update(snapshot="{")
    assert "Tonight’s table is open" in ann.get(club).text
    mo.do(table_page(tab), "close_table")
    first, second = season(ann, club)
    assert (first, second.endswith("Bot −10 1 0")) == ("1 Ann You +10 1 1", True)
    assert site.faults(tab.code) == []
