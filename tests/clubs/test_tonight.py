"""Tonight's table."""

from functools import partial

from django.urls import reverse

from tables.friends.rules.state import Options
from tables.models import Table
from tests.clubs.harness import id_of
from tests.support.clubs import RULES, gather, night, play, send, sit, start
from tests.support.crowd import at_once


def test_any_member_starts_a_private_table_with_the_clubs_rules(site, crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    chosen = {"ante": 25, "tie": "split", "length": 5, "double_24": "on", "away_minutes": 5}
    send(ann, f"{club}/settings/rules", **RULES | chosen)
    table = site.state(sit(bob, club).code)
    assert table.options == Options(ante=25, tie="split", length=5, double_24=True)
    assert (table.seating.private, table.seating.away_after) == (True, 300)
    assert ann.listed() == []


def test_the_clubs_rules_do_not_follow_a_member_to_a_table_of_their_own(site, crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    send(ann, f"{club}/settings/rules", **RULES | {"ante": 25, "tie": "split"})
    sit(bob, club).leave()
    assert site.state(bob.start_table().code).options == Options()


def test_the_clubs_link_leads_members_to_the_table_while_it_is_open(crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    tab = sit(ann, club)
    assert f"/t/{tab.code}" in bob.get(club).html.values("href")
    assert "Back to tonight’s table" in ann.get(club).text
    assert club in tab.page.html.values("href")
    cy = crowd.person("Cy")
    assert tab.code not in cy.get(club).source
    assert club not in cy.get(f"/t/{tab.code}").source
    tab.leave()
    assert "Start tonight’s table" in bob.get(club).text
    assert sit(bob, club).code != tab.code


def test_home_and_the_clubs_tab_tell_members_that_it_is_open(crowd):
    club, ann, bob, cy = gather(crowd, "Ann Bob Cy")
    send(ann, f"{club}/members/{id_of(cy)}/remove")

    def told(address, words):
        return [it.name for it in (ann, bob, cy) if words in it.get(address).text]

    night(crowd, club, ann, bob)
    assert told("/", "is open") == told("/clubs/", "is open") == []
    sit(ann, club)
    assert told("/", "A table is open at The Night Owls") == ["Bob"]
    assert told("/clubs/", "Tonight’s table is open") == ["Ann", "Bob"]


def test_those_who_start_it_at_once_get_one_table(site, crowd):
    club, *members = gather(crowd, "Ann Bob Cy Dee")
    answers = at_once(*(partial(it.post, f"{club}/table") for it in [*members, members[0]]))
    code = Table.objects.get().code
    assert {answer.headers["Location"] for answer in answers} == {f"/t/{code}"}
    assert sorted(site.seated(code)) == ["Ann", "Bob", "Cy", "Dee"]


def test_once_it_has_begun_members_sit_down_by_either_link_and_others_ask(site, crowd):
    club, ann, bob, cy, dee, eve = gather(crowd, "Ann Bob Cy Dee Eve")
    send(ann, f"{club}/members/{id_of(eve)}/remove")
    start(crowd, host := sit(ann, club), sit(bob, club))
    sit(cy, club)
    for browser, offered in (dee, "Sit down"), (eve, "Ask to join"):
        tab = browser.open(host.code)
        assert offered in tab.page.text
        tab.sees(offered)
        browser.knock(host.code)
    assert site.seated(host.code) == ["Ann", "Bob", "Cy", "Dee"]
    assert [it.seat.who.name for it in site.state(host.code).seating.requests] == ["Eve"]


def test_a_member_whom_the_host_kicked_must_ask(site, crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    host, _ = sit(ann, club), sit(bob, club)
    host.tap("Kick")
    sit(bob, club)
    assert site.seated(host.code) == ["Ann"]


def test_a_member_of_one_club_is_a_stranger_at_anothers_table(site, crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    _, cy = gather(crowd, "Cy")
    start(crowd, host := sit(ann, club), sit(bob, club))
    cy.knock(host.code)
    assert site.seated(host.code) == ["Ann", "Bob"]


def test_it_counts_against_the_limit_on_new_tables(crowd, limit):
    limit("new_tables_an_hour", 1)
    club, ann, bob = gather(crowd, "Ann Bob")
    night(crowd, club, ann, bob)
    assert "within the hour" in send(ann, f"{club}/table")
    assert Table.objects.count() == 1


def test_the_standings_lead_members_and_no_guest_to_the_season(crowd):
    club, ann = gather(crowd, "Ann")
    host, guest = sit(ann, club), crowd.person("Bob")
    play(crowd, host, guest.join(host.code))
    host.tap("EndGame")
    review = reverse("review", args=[host.code, 1])
    assert "The season at The Night Owls" in ann.get(review).html.text
    assert "The Night Owls" not in guest.get(review).html.text
