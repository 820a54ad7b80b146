"""A party on the real path: its sockets, its records, and the rest of the site."""

import csv
import json

import pytest

from clubs.models import Game
from coach.record import accuracies
from midnight.upkeep import forgetting, pruning
from tables import audit
from tables.live import relay
from tables.live.viewer import Viewer
from tables.models import Event, Table
from tables.party.rules.finale import PLACE_LASTS
from tables.party.rules.scores import PODIUM_PLACES
from tables.proof.record import faults, read_record
from tables.rules.dice import SeededDice
from tables.storage import codec, store
from tests.support import clubs
from tests.support.cookies import player_id
from tests.support.crowd import at_once
from tests.tables.friends.recap.harness import read_workbook

FAIR_ROLL = SeededDice.roll


def begin(host, *guests):
    host.tap("Start")
    return host, *guests


def one_round(crowd, *tabs):
    """The last of them wins it with a 24, and the host ends the party there."""
    for tab in tabs:
        crowd.hand(tab, "146666" if tab is tabs[-1] else "145555")
    end(crowd, tabs[0])


def end(crowd, host):
    host.tap("EndGame")
    for _ in range(PODIUM_PLACES):
        crowd.server.skip(PLACE_LASTS)


def note_who_is_drawn(monkeypatch):
    drawn, see = [], Viewer.see
    monkeypatch.setattr(Viewer, "see", lambda it, news: drawn.append(it.player) or see(it, news))
    return drawn


@pytest.mark.one_process
def test_a_move_draws_no_other_phone(crowd, monkeypatch):
    ann, bob, _ = begin(*crowd.table("Ann Bob Cy", "party"))
    bob.catch_up()
    drawn = note_who_is_drawn(monkeypatch)
    crowd.roll(ann, "146655")
    assert set(drawn) == {player_id(ann.browser.cookies)}
    ann.tap("Keep", faces=ann.dice)
    bob.sees("1 of 3 done")
    assert not any("Ann rolls" in line for line in bob.log)


@pytest.mark.one_process
def test_a_phone_that_locks_draws_no_other_but_a_visitor_is_offered_its_seat(crowd, monkeypatch):
    ann, _, cy = begin(*crowd.table("Ann Bob Cy", "party"))
    visitor = crowd.person("Di").open(ann.code)
    assert "That's me" not in visitor.catch_up().html.text
    drawn = note_who_is_drawn(monkeypatch)
    crowd.server.go_offline(cy)
    visitor.sees("That's me")
    assert set(drawn) == {player_id(visitor.browser.cookies)}


def test_another_process_is_told_whom_a_move_concerns(crowd):
    ann, _ = begin(*crowd.table("Ann Bob", "party"))
    update = store.read(ann.code, 0).but(affected=frozenset([player_id(ann.browser.cookies)]))
    saved = update.but(snapshot=codec.Snapshot(codec.FORMAT, codec.dump(update.state), ""))
    assert crowd.server.run(relay._unpack(relay._pack(saved))) == update


@pytest.mark.slow
def test_a_hundred_behind_one_address_meet_no_limit_and_all_their_keeps_count(crowd):
    tabs = begin(*crowd.table(" ".join(f"Guest{number}" for number in range(100)), "party"))
    late = crowd.person("Late")
    assert "it seats 100" in late.knock(tabs[0].code)
    with late.socket(f"/t/{tabs[0].code}/tv/socket", late.url) as big_screen:
        assert json.loads(big_screen.recv())["type"] == "Changed"
    for tab in tabs:
        tab.tap("Roll")
    keeps = [(tab, tab.command("Keep", faces=tab.dice)) for tab in tabs]
    assert at_once(*(lambda it=it: it[0].send(it[1]) for it in keeps)) == [None] * 100
    assert Event.objects.filter(kind="HandEnded").count() == 100
    tabs[50].sees("After round 1 of 10")


@pytest.mark.one_process
def test_the_sweep_wakes_a_timetable_after_an_outage(crowd, site, monkeypatch):
    ann, bob = crowd.table("Ann Bob", "party")
    monkeypatch.setattr("tables.storage.clock.behind", lambda: 86_400 * 20_000 - site.now)
    assert ann.send({"type": "SetFinish", "time": "01:00"}) is None
    site.skip(0)
    outage = 86_400 * 20_000 - site.now + 3250
    monkeypatch.setattr("tables.storage.clock.behind", lambda: outage)
    site.skip(0)
    bob.sees("To finish at 01:00, the party is cut to 5 rounds.")


def test_the_door_asks_a_newcomer_for_a_name_and_remembers_one_that_was_given(crowd):
    (ann,) = crowd.table("Ann", "party")
    grandma, door = crowd.person("Grandma"), f"/t/{ann.code}"
    # Play now has stored the name that was made up for her.
    generated = grandma.get("/").html.field("name")
    grandma.post("/", name=generated, go="practice")
    assert grandma.get(door).html.field("name") == ""
    assert "Type your name first" in grandma.post(f"{door}/join", name=" ", shown="").text
    assert crowd.server.seated(ann.code) == ["Ann"]
    grandma.post(f"{door}/join", name="Grandma", shown="")
    assert crowd.server.seated(ann.code) == ["Ann", "Grandma"]
    another = ann.browser.start_table("party")
    assert grandma.get(f"/t/{another.code}").html.field("name") == "Grandma"


def test_no_other_page_has_the_result_before_first_place_is_revealed(crowd):
    ann, bob = begin(*crowd.table("Ann Bob", "party"))
    crowd.hand(ann, "145555")
    crowd.hand(bob, "146666")
    ann.tap("EndGame")
    bob.sees("Ann comes second")
    assert "No standings yet" in bob.browser.get(f"/t/{ann.code}/party/").text
    assert bob.browser.get(f"/t/{ann.code}/party/1.csv").status == 404
    assert "1 win" not in bob.browser.get("/me/").text
    crowd.server.skip(PLACE_LASTS)
    assert "1 game 1 win" in bob.browser.get("/me/").text


def test_its_players_get_the_standings_their_files_and_their_hands(crowd):
    ann, bob = begin(*crowd.table("=Ann <b>Bob", "party"))
    one_round(crowd, ann, bob)
    ann.sees("<b>Bob wins the night")
    ann.sees("You came 2nd of 2, with 20 points.")
    ann.sees("Most 1·4·24s")
    [address] = [link for link in ann.html.values("href") if link.endswith(".csv")]
    [workbook] = [link for link in ann.html.values("href") if link.endswith(".xlsx")]
    ann.tap("PlayAgain")
    bob.leave()
    assert list(csv.reader(bob.browser.get(address).source.lstrip("\ufeff").splitlines())) == [
        ["Place", "Player", "Total", "Started on", "Round 1"],
        ["1", "<b>Bob", "24", "0", "24"],
        ["2", "'=Ann", "20", "0", "20"],
    ]
    assert read_workbook(bob.browser.get(workbook)) == [
        {"Place": 1, "Player": "<b>Bob", "Total": 24, "Started on": 0, "Round 1": 24},
        {"Place": 2, "Player": "=Ann", "Total": 20, "Started on": 0, "Round 1": 20},
    ]
    assert "24 pts" in bob.browser.get(f"/t/{ann.code}/party/").text
    cy = crowd.person("Cy")
    assert (cy.get(address).status, cy.get(workbook).status) == (403, 403)
    assert "Party" in bob.browser.get("/hands/").text


def test_it_counts_in_a_record_but_what_the_table_kept_is_not_in_accuracy(crowd, site):
    ann, bob = begin(*crowd.table("Ann Bob", "party"))
    crowd.hand(ann, "146666")
    crowd.roll(bob, "222333")
    site.script("14555 4555 555 55 5")
    site.skip(45)
    ann.sees("After round 1")
    end(crowd, ann)
    assert "1 game 1 win" in ann.browser.get("/me/").text
    assert "1 game 0 wins" in bob.browser.get("/me/").text
    assert accuracies.of(player_id(ann.browser.cookies)).decisions == 1
    assert accuracies.of(player_id(bob.browser.cookies)) is None


@pytest.mark.one_process
def test_its_dice_can_be_checked(crowd, monkeypatch):
    monkeypatch.setattr(SeededDice, "roll", FAIR_ROLL)
    ann, bob = tabs = begin(*crowd.table("Ann Bob", "party"))
    for tab in tabs:
        tab.tap("Roll")
        tab.tap("Keep", faces=tab.dice)
    record = read_record(bob.browser.get(f"/t/{ann.code}/dice/1.json").source.encode())
    assert (len(record.rolls), list(faults(record))) == (2, [])


def test_a_clubs_party_counts_in_its_season_and_outlives_the_table(crowd):
    club, ann, bob = clubs.gather(crowd, "Ann Bob")
    code = ann.post(f"{club}/table", party="on").headers["Location"].removeprefix("/t/")
    tabs = begin(ann.open(code), clubs.sit(bob, club))
    one_round(crowd, *tabs)
    for tab in tabs:
        tab.leave()
    assert audit.faults(code) == []
    assert pruning.delete_table(code)
    game = Game.objects.get()
    assert sorted(game.placings.values_list("total", "won")) == [(20, False), (24, True)]
    assert (game.for_chips, ann.get(club).status) == (False, 200)


def test_forget_me_in_mid_hand_leaves_no_name_and_the_round_still_ends(crowd, site):
    ann, zed, cy = begin(*crowd.table("Ann Zebedee Cy", "party"))
    for tab in ann, zed, cy:
        crowd.hand(tab, "145555")
    site.skip(7)
    crowd.roll(zed, "146655")
    forgetting.forget(player_id(zed.browser.cookies))
    one_round(crowd, ann, cy)
    ann.sees("Someone")
    stored = [Table.objects.get().snapshot, *Event.objects.values_list("data", flat=True)]
    assert "Zebedee" not in "".join(stored)
