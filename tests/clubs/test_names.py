"""An erased name is in no row, page or file, and a ban or a stale form changes nothing."""

import re
from uuid import uuid4

import pytest
from django.apps import apps

from clubs.models import Club, Person
from clubs.season import people
from moderation import actions
from moderation.models import Action
from tests.clubs.harness import everything, id_of, nets
from tests.releases.dumps import crawl
from tests.support.clubs import RULES, gather, join, play, send, sit
from tests.support.cookies import player_id
from tests.support.devices import fields


def by_a_moderator():
    return actions.AuditContext("mo", "House rules", uuid4())


def reset(browser):
    actions.reset_name(by_a_moderator(), player_id(browser.cookies))


def forget(browser):
    assert browser.post("/me/").status == 302


def with_a_guest(crowd, host, other, guest):
    other.tap("AddPlayer", name=guest)
    other.tap("Ready")
    crowd.server.script("1 6 6")
    host.tap("Start")
    for tab, faces in (host, "142222"), (other, "143333"), (other, "146666"):
        crowd.hand(tab, faces)


@pytest.mark.parametrize("erase", [reset, forget])
def test_an_erased_name_and_its_guests_are_nowhere(crowd, erase):
    club, ann, zed = gather(crowd, "Ann Zelda")
    codes = []
    for is_over in True, False:
        host, other = sit(ann, club), sit(zed, club)
        with_a_guest(crowd, host, other, "Quentin")
        codes.append(host.code)
        if is_over:
            host.tap("EndGame")
            other.leave()
            host.leave()
    assert {"Zelda", "Quentin"} < set(nets())
    erase(zed)
    host.tap("EndGame")

    # The moderators' own log says what they did.
    rows = [list(model.objects.values()) for model in apps.get_models() if model is not Action]
    starts = (club, *(f"/t/{code}" for code in codes))
    pages = crawl(ann, starts, lambda link: link.startswith(starts) and "/add/" not in link)
    assert min(sum(it.endswith(kind) for it in pages) for kind in (".csv", ".xlsx")) > 1
    for place, text in ("the database", repr(rows)), *((it, pages[it].source) for it in pages):
        assert not re.search("Zelda|Quentin", text, re.IGNORECASE), place
    assert sum(nets().values()) == 0


def test_a_guest_whom_another_member_brought_too_keeps_that_game(crowd):
    club, ann, bob, zed = gather(crowd, "Ann Bob Zelda")
    for member in bob, zed:
        host, other = sit(ann, club), sit(member, club)
        with_a_guest(crowd, host, other, "Quentin")
        host.tap("EndGame")
        other.leave()
        host.leave()
    assert nets()["Quentin"] == 40
    forget(zed)
    assert nets()["Quentin"] == 20


def test_a_member_who_is_forgotten_in_mid_game_stays_one_person(crowd):
    club, *members = gather(crowd, "Ann Bob Zelda")
    ann, *_ = tabs = [sit(browser, club) for browser in members]
    play(crowd, *tabs)
    ann.tap("EndGame")
    for tab in tabs:
        tab.tap("PlayAgain")
    play(crowd, *tabs)
    forget(members[-1])
    ann.tap("EndGame")
    assert nets() == {"Someone": 40, "Ann": -20, "Bob": -20}


def test_the_last_member_is_warned_that_the_club_goes_too(crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    page = ann.get("/me/")
    assert "last member" not in page.text
    leaving = fields(ann.get(f"{club}/leave"))
    assert send(bob, f"{club}/leave") is None
    assert "would delete the club" in send(ann, f"{club}/leave", **leaving)
    page = ann.post("/me/", **fields(page))
    assert "Nothing was deleted" in page.text
    assert "You are the last member of The Night Owls" in page.text
    assert Club.objects.not_deleted().exists()
    assert ann.post("/me/", **fields(page)).status == 302
    assert not Club.objects.exists()


def test_a_banned_founder_can_only_leave(crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    actions.ban(by_a_moderator(), player_id(ann.cookies), "Ann", None)
    before, them = everything(), f"members/{id_of(bob)}"
    for path in (
        *(f"{them}/remove", f"{them}/hand-over", f"{them}/answer", "table", "seasons/2/begin"),
        *(f"settings/{it}" for it in ("rules", "name", "approval", "link", "delete")),
    ):
        assert "banned" in send(ann, f"{club}/{path}", **RULES, club="Mine", crest="fox"), path
    assert "banned" in ann.post("/avatar", avatar="fox").text
    assert everything() == before
    assert send(ann, f"{club}/leave") is None
    assert str(Person.objects.members().get()) == "Bob"


def shown(page, form):
    return next(it["value"] for _, it in page.html.elements if it.get("id") == f"shown-{form}")


def test_an_open_settings_page_does_not_undo_a_moderators_renaming(crowd):
    club, ann = gather(crowd, "Ann")
    left_open = shown(ann.get(f"{club}/settings/"), "name")
    actions.rename_club(by_a_moderator(), Club.objects.get().id, "Polite")
    form = {"club": "The Night Owls", "crest": "panda", "shown": left_open}
    assert send(ann, f"{club}/settings/name", **form) is None
    assert Club.objects.values_list("name", "crest").get() == ("Polite", "panda")


def test_two_open_pages_each_change_only_their_own_rule(crowd):
    club, ann = gather(crowd, "Ann")
    left_open = RULES | {"shown": shown(ann.get(f"{club}/settings/"), "rules")}
    assert send(ann, f"{club}/settings/rules", **left_open | {"ante": 25}) == "Saved."
    send(ann, f"{club}/settings/rules", **left_open | {"double_24": "on"})
    options = Club.objects.get().options
    assert (options.ante, options.double_24) == (25, True)


def test_members_whose_names_look_the_same_are_told_apart(crowd):
    club, *_ = gather(crowd, "Ann \u0410nn")
    join(crowd.person("Ann (2)"), club)
    labels = [face.who.label for face in people.faces(Club.objects.get()).values()]
    assert labels == ["Ann", "\u0410nn (2)", "Ann (2) (2)"]
