"""Founding a club, and coming and going."""

import re
from functools import partial

import pytest

from clubs.models import Club, Person
from clubs.urls import _OF_A_CLUB
from tables.models import Player
from tables.players import limits
from tests.clubs.harness import everything, fill, id_of, season
from tests.support.clubs import found, gather, join, night, send
from tests.support.crowd import at_once


def members():
    return [(str(it), it.role) for it in Person.objects.members()]


def test_any_player_founds_a_club_with_a_name_and_a_lasting_link(crowd):
    ann = crowd.person("Ann")
    club = found(ann, "The Thursday Night Owls")
    assert re.fullmatch("/c/[A-Z0-9]{8}", club)
    assert "The Thursday Night Owls 1 member · 0 nights played" in ann.get(club).text
    assert club in ann.get("/clubs/").html.values("href")
    assert "/clubs/" in ann.get("/").html.values("href")
    for typed in club.lower(), f"{club}/":
        assert ann.get(typed).headers["Location"] == club


def test_a_form_that_is_sent_twice_founds_one_club(crowd):
    ann = crowd.person("Ann")
    ann.get("/clubs/")
    twice = [partial(found, ann, token="once")] * 2
    assert len({*at_once(*twice), found(ann, token="once")}) == Club.objects.count() == 1
    assert found(crowd.person("Bob"), token="once") != found(ann, token="once")


@pytest.mark.parametrize(
    ("name", "words"),
    [(" ", "Give the club a name."), ("x" * 31, "30 characters at most"), ("a\u202e", "invisible")],
)
def test_a_bad_name_is_refused_in_words_and_stores_nothing(crowd, name, words):
    assert words in send(crowd.person("Ann"), "/clubs/", name="Ann", club=name)
    assert not Player.objects.exists()


def test_a_name_stays_text(crowd):
    ann, bob = crowd.person("<i>Ann"), crowd.person("Bob")
    club = found(ann, '"><b>Owls')
    for page in ann.get(club), bob.get(club), ann.get("/clubs/"), ann.get(f"{club}/members/"):
        assert "<b>Owls" not in page.source
        assert "<i>Ann" not in page.source
        assert '"><b>Owls' in page.text


def test_a_visitor_sees_only_the_name_until_they_join_and_looking_changes_nothing(crowd):
    club, ann, bob = gather(crowd, "Annabel Bobby")
    night(crowd, club, ann, bob)
    cy, before = crowd.person("Cy"), everything()
    page = cy.get(club)
    assert "The Night Owls" in page.text
    assert not re.search("Annabel|Bobby|Season|Ante", page.source)
    assert everything() == before
    assert join(cy, club) is join(cy, club) is None
    assert season(cy, club) == ["1 Bobby +10 1 1", "2 Annabel −10 1 0", "– Cy You 0 0 0"]


def test_a_club_has_up_to_200_members_even_when_two_join_at_once(crowd, limit):
    limit("members_a_club")
    club, _ = gather(crowd, "Ann")
    fill(Club.objects.get(), members=199, nights=0)
    answers = at_once(*(partial(join, crowd.person(name), club) for name in ("Bob", "Cy")))
    assert set(answers) == {None, "This club is full: it has 200 members."}
    assert Person.objects.count() == Player.objects.count() == 200


def test_a_player_is_in_so_many_clubs_at_most(crowd, limit):
    limit("clubs_a_player", 1)
    club, _ = gather(crowd, "Ann")
    found(bob := crowd.person("Bob"))
    refusal = "You are in 1 clubs already. Leave one first."
    assert join(bob, club) == send(bob, "/clubs/", name="Bob", club="Another") == refusal


def test_so_many_can_ask_at_most_and_nobody_is_let_into_a_full_club(crowd, limit):
    limit("requests_a_club", 1)
    club, ann = gather(crowd, "Ann")
    send(ann, f"{club}/settings/approval", required="on")
    assert join(bob := crowd.person("Bob"), club) is None
    assert "are asking to join this club already" in join(crowd.person("Cy"), club)
    limit("members_a_club", 1)
    assert "is full" in send(ann, f"{club}/members/{id_of(bob)}/answer", let_in=1)


def test_the_founder_can_require_approval(crowd):
    club, ann, dee = gather(crowd, "Ann Dee")
    assert send(ann, f"{club}/settings/approval", required="on") == "Saved."
    bob, cy = crowd.person("Bob"), crowd.person("Cy")
    for browser in bob, cy:
        join(browser, club)
        assert "Waiting for the founder" in browser.get(club).text
    assert "Let in Bob" in ann.get(club).html.values("aria-label")
    assert "Bob" not in dee.get(club).text + dee.get(f"{club}/members/").text
    for _ in range(2):
        assert send(ann, f"{club}/members/{id_of(bob)}/answer", let_in=1) is None
        assert send(ann, f"{club}/members/{id_of(cy)}/answer", turn_down=1) is None
    assert members() == [("Ann", "founder"), ("Dee", "member"), ("Bob", "member")]
    assert "turned you down" in cy.get(club).text


def test_a_request_that_was_withdrawn_lets_nobody_in(crowd):
    club, ann = gather(crowd, "Ann")
    send(ann, f"{club}/settings/approval", required="on")
    join(bob := crowd.person("Bob"), club)
    send(bob, f"{club}/leave")
    refusal = send(ann, f"{club}/members/{id_of(bob)}/answer", let_in=1)
    assert (refusal, members()) == ("That request is no longer open.", [("Ann", "founder")])


def test_a_removed_member_comes_back_only_by_approval_and_to_their_old_score(crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    night(crowd, club, ann, bob)
    send(ann, f"{club}/members/{id_of(bob)}/remove")
    assert season(ann, club)[0] == "1 Bob Guest +10 1 1"
    for address in "join", "leave", "join":
        send(bob, f"{club}/{address}", name="Bob")
        assert members() == [("Ann", "founder")]
    send(ann, f"{club}/members/{id_of(bob)}/answer", let_in=1)
    assert season(bob, club)[0] == "1 Bob You +10 1 1"


def addresses(club, person, table):
    """Every one below the club's own, filled in with things that exist."""
    game = Club.objects.get().season.nights.get().games.get()
    parts = {"person_id": person, "number": 1, "table_code": table}
    parts |= {"night_id": game.night_id, "game_id": game.id}
    parts |= {"written": "2027-03-04"}
    # The calendar, like the next night, is for visitors too.
    routes = (str(it.pattern) for it in _OF_A_CLUB if "calendar" not in str(it.pattern))
    filled = (re.sub(r"<(?:int:)?(\w+)>", r"{\1}", route).format(**parts) for route in routes)
    return [f"{club}/{route}" for route in filled if route not in ("", "join", "leave")]


@pytest.mark.parametrize("outsider", ["removed", "left", "asking", "stranger"])
def test_an_outsider_is_refused_at_every_address(crowd, outsider):
    club, ann, bob, cy = gather(crowd, "Annabel Bob Cy")
    table = night(crowd, club, ann, bob)
    if outsider == "left":
        send(bob, f"{club}/leave")
    else:
        send(ann, f"{club}/members/{id_of(bob)}/remove")
    if outsider == "asking":
        join(bob, club)
    them, before = crowd.person("Dee") if outsider == "stranger" else bob, everything()
    for address in addresses(club, id_of(cy), table):
        answers = them.get(address), them.post(address, let_in=1, club="Mine", required="on")
        assert {it.status for it in answers} in ({403}, {403, 405}), address
        assert not any("Annabel" in it.source for it in answers)
    assert "Annabel" not in them.get(club).source
    assert everything() == before


@pytest.mark.slow
def test_a_member_is_refused_at_each_of_the_founders_addresses(crowd):
    club, ann, bob, cy = gather(crowd, "Ann Bob Cy")
    table, before = night(crowd, club, ann, bob), everything()
    founders = re.compile("/settings/|/members/.|/begin")
    for address in filter(founders.search, addresses(club, id_of(cy), table)):
        answers = bob.get(address), bob.post(address, let_in=1, club="Mine", required="on")
        assert {it.status for it in answers} in ({403}, {403, 405}), address
    assert everything() == before


@pytest.mark.slow
def test_no_address_changes_anything_by_being_opened_or_from_another_site(crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    Club.objects.update(nights={"first": "2027-03-04T19:00:00", "weeks": 1})
    table, before = night(crowd, club, ann, bob), everything()
    foreign = ann.form_headers() | {"Origin": "http://elsewhere.test"}
    for address in *addresses(club, id_of(bob), table), f"{club}/leave", f"{club}/join", "/clubs/":
        assert ann.get(address).status in (200, 405, 409), address
        assert ann.request("POST", address, "club=Mine", foreign).status == 403, address
    assert everything() == before


def test_one_clubs_founder_reaches_nothing_of_anothers(crowd):
    club, ann, bob = gather(crowd, "Annabel Bobby")
    theirs = addresses("", id_of(bob), night(crowd, club, ann, bob))
    mine, before = found(cy := crowd.person("Cy")), everything()
    for address in filter(re.compile(r"(members|people|nights|games|add)/\w").search, theirs):
        for answer in cy.get(mine + address), cy.post(mine + address, let_in=1):
            assert answer.status < 500
            assert not re.search("Annabel|Bobby", answer.source)
    assert everything() == before


def test_the_founder_hands_the_club_over_to_a_member(crowd):
    club, ann, bob, cy = gather(crowd, "Ann Bob Cy")
    send(bob, f"{club}/leave")
    assert "Only a member" in send(ann, f"{club}/members/{id_of(bob)}/hand-over")
    assert "cannot remove yourself" in send(ann, f"{club}/members/{id_of(ann)}/remove")
    assert send(ann, f"{club}/members/{id_of(cy)}/hand-over") is None
    assert members() == [("Ann", "member"), ("Cy", "founder")]


@pytest.mark.parametrize("way_out", ["{}/leave", "/me/"])
def test_when_the_founder_leaves_or_is_forgotten_the_longest_standing_takes_over(crowd, way_out):
    club, ann, bob, _ = gather(crowd, "Ann Bob Cy")
    send(bob, f"{club}/leave")
    join(bob, club)
    assert "Cy, the longest-standing member, takes over" in ann.get(f"{club}/leave").text
    assert ann.post(way_out.format(club)).status == 302
    assert members() == [("Cy", "founder"), ("Bob", "member")]


def test_the_last_two_members_who_leave_at_once_take_the_club_with_them(crowd):
    club, *both = gather(crowd, "Ann Bob")
    at_once(*(partial(send, browser, f"{club}/leave") for browser in both))
    assert not Club.objects.exists()


def test_a_network_that_guesses_finds_only_its_own_clubs(crowd, limit):
    club, ann = gather(crowd, "Ann")
    limit("wrong_codes_an_hour", 2)
    limits.counts().storage.reset()
    bob = crowd.person("Bob")
    assert [bob.get(f"/c/{'A' * n}").status for n in (1, 8, 300)] == [404, 404, 429]
    assert (bob.get(club).status, ann.get(club).status) == (429, 200)
    limits.counts().storage.reset()
