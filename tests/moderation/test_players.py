"""Finding a player, resetting their name, and bans."""

from datetime import timedelta

import pytest
from django.utils import timezone

from moderation.models import Action, Ban, RefusedWord, Report
from tables.language import naming
from tables.models import Player, Table
from tables.modes import MODES
from tables.players import profiles
from tests.moderation.moderator import everything, id_of, latest, player_page, report
from tests.support.devices import another_device, new_key

PLAYERS = "/admin/tables/player/"
BANNED = "A moderator has banned you"


def test_a_player_is_found_by_part_of_a_name_or_by_a_table(crowd, mo):
    (ann, _), _ = crowd.table("Annabel Bob"), crowd.table("Cyril")

    def found(typed):
        page = mo.read(f"{PLAYERS}?q={typed}")
        return [name for name in ("Annabel", "Bob", "Cyril") if name in page]

    assert found("") == ["Annabel", "Bob", "Cyril"]
    assert found("+NAB+") == ["Annabel"]
    assert found(ann.code.lower()) == ["Annabel", "Bob"]


def test_a_reset_name_changes_at_every_table_at_once(site, crowd, mo):
    (ann, rude), (cy,) = crowd.game("Ann Rude"), crowd.table("Cy")
    rude.browser.join(cy.code)
    assert "Reset the name Rude" in mo.do(player_page(rude), "reset_name")
    name = Player.objects.get(id=id_of(rude)).name
    assert name != "Rude"
    for tab in ann, cy:
        tab.sees(name)
        assert site.seated(tab.code)[1] == name


@pytest.mark.parametrize("has_left", [False, True])
def test_the_standings_do_not_keep_a_name_that_was_reset(crowd, mo, has_left):
    ann, _, rude = crowd.between_rounds("Ann Bob Rude")
    if has_left:
        rude.leave()
    mo.do(player_page(rude), "reset_name")
    name = Player.objects.get(id=id_of(rude)).name
    assert ann.catch_up().log[-1] == f"{name} was given a new name by a moderator."
    assert "Rude" not in "".join(ann.regions.values())
    ann.tap("EndGame")
    for text in "".join(ann.regions.values()), ann.browser.get(f"/t/{ann.code}/night/1/").text:
        assert (name in text, "Rude" in text) == (True, False)


def test_the_log_that_a_page_is_sent_begins_at_the_latest_reset(crowd, mo):
    ann, rude, crude = crowd.game("Ann Rude Crude")
    mo.do(player_page(rude), "reset_name")
    mo.do(player_page(crude), "reset_name")
    crowd.roll(ann, "145555")
    page = ann.browser.get(f"/t/{ann.code}")
    reset, roll = page.log
    assert ("by a moderator" in reset, "You roll" in roll) == (True, True)
    for source in page.source, ann.browser.get(f"/t/{ann.code}/tv").source:
        assert ("Rude" in source, "Crude" in source) == (False, False)


def test_a_form_sent_twice_acts_once(site, crowd, mo):
    (ann,) = crowd.table("Ann")
    form = mo.fill(player_page(ann), "reset_name")
    mo.send(player_page(ann), "reset_name", **form)
    before = everything(site)
    assert "done already" in mo.send(player_page(ann), "reset_name", **form)
    assert everything(site) == before


def test_a_made_up_name_holds_no_refused_word(crowd, mo):
    (ann,) = crowd.table("Ann")
    allowed, *refused = naming.avatars().values()
    RefusedWord.objects.bulk_create(RefusedWord(word=it.lower()) for it in refused)
    mo.do(player_page(ann), "reset_name")
    assert Player.objects.get().name.endswith(allowed)


def test_a_ban_takes_every_seat_and_request_away(site, crowd, mo):
    (ann, bob, _), (dee, _) = crowd.game("Ann Bob Cy"), crowd.game("Dee Ed")
    bob.browser.knock(dee.code)
    assert "Banned Bob for good" in mo.do(player_page(bob), "ban_player", term="For good")
    assert profiles.seats_of(id_of(bob)) == []
    ann.sees("Bob is removed by a moderator.")
    assert site.faults(ann.code) == []
    assert f"{BANNED} from playing for good." in bob.browser.get("/ban").text
    assert ann.browser.get("/ban").status == 204


def test_every_way_to_a_seat_or_a_name_is_shut_to_a_banned_player(site, crowd, mo):
    ann, tab = crowd.table("Ann Bob")
    mo.do(player_page(tab), "ban_player", term="A day")
    bob, before = tab.browser, everything(site)
    answers = [
        *(bob.post("/", name="Rob", go=game).text for game in (*MODES, "find")),
        bob.post("/", name="Rob", code=ann.code).text,
        bob.post("/name", name="Rob").text,
        bob.knock(ann.code),
        report(tab, 1),
    ]
    assert [answer for answer in answers if BANNED not in answer] == []
    assert everything(site) == before


@pytest.mark.parametrize(("term", "hours"), [("An hour", 1), ("A week", 7 * 24)])
def test_a_ban_for_a_time_ends_by_itself(crowd, mo, monkeypatch, term, hours):
    (bob,), (ann,) = crowd.table("Bob"), crowd.table("Ann")
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    mo.do(player_page(bob), "ban_player", term=term)
    now += timedelta(hours=hours, seconds=-1)
    assert BANNED in bob.browser.knock(ann.code)
    now += timedelta(seconds=1)
    assert bob.browser.knock(ann.code) is None


def test_a_lifted_ban_lets_them_play_again(crowd, mo):
    (bob,), (ann,) = crowd.table("Bob"), crowd.table("Ann")
    mo.do(player_page(bob), "ban_player", term="For good")
    assert "Bob" in mo.read("/admin/moderation/ban/")
    answer = mo.do(latest(Ban), "lift_ban")
    assert "Lifted the ban on Bob" in answer
    assert "No bans" in answer
    assert bob.browser.knock(ann.code) is None


def test_bans_reports_and_the_log_outlive_their_players_and_tables(site, crowd, mo):
    ann, bob = crowd.table("Ann Bob")
    report(ann, 2)
    mo.do(latest(Report), "ban_player", term="For good")
    for tab in ann, bob:
        site.hang_up(tab)
    Table.objects.all().delete()
    Player.objects.all().delete()
    assert Action.objects.get().what == "Banned Bob for good"
    for page in latest(Report), latest(Ban):
        assert "No longer stored" in mo.read(page)
    assert BANNED in bob.browser.post("/", name="Rob", go="friends").text


def test_a_players_page_has_their_devices_and_whether_they_have_a_key(crowd, mo):
    (ann,) = crowd.table("Ann")
    assert "Only the browser that they began on" in mo.read(player_page(ann))
    new_key(another_device(crowd, ann.browser))
    page = mo.read(player_page(ann))
    assert page.count("A browser added") == 2
    assert "Recovery keyMade" in page
