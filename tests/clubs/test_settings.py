"""What a founder decides."""

import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.models import Club
from tables.models import Table
from tests.clubs.harness import everything, id_of, season
from tests.support.clubs import RULES, gather, join, night, send, sit

POLL = {"HX-Request": "true"}


def test_a_replaced_link_is_dead_to_all_but_members_and_a_second_tap_replaces_nothing(crowd):
    old, ann, bob = gather(crowd, "Ann Bob")
    new = ann.post(f"{old}/settings/link").headers["Location"]
    assert ann.post(f"{old}/settings/link").headers["Location"] == new != old
    cy = crowd.person("Cy")
    assert cy.get(old).status == 404
    assert "No club has this link" in join(cy, old)
    assert bob.get(old).headers["Location"] == new
    assert join(cy, new) is None


def test_a_removed_member_does_not_learn_the_new_link(crowd):
    old, ann, bob = gather(crowd, "Ann Bob")
    send(ann, f"{old}/members/{id_of(bob)}/remove")
    join(bob, old)
    new = ann.post(f"{old}/settings/link").headers["Location"]
    assert bob.get(old).status == 404
    assert new not in bob.get("/clubs/").source


def test_the_next_night_is_set_on_the_founders_clock_and_shown_to_visitors(crowd):
    club, ann = gather(crowd, "Ann")
    day = (timezone.now() + timedelta(days=7)).date()
    assert send(ann, f"{club}/settings/next-night", when=f"{day}T20:00", offset=-330) is None
    visitor = crowd.person("Bob")
    assert visitor.get(club).html.values("datetime") == [f"{day}T14:30:00+00:00"]
    send(ann, f"{club}/settings/next-night", clear=1)
    assert "Next night" not in visitor.get(club).text
    Club.objects.update(
        nights={"first": f"{timezone.now() - timedelta(hours=7):%Y-%m-%dT%H:%M:%S}"}
    )
    assert "Next night" not in visitor.get(club).text


@pytest.mark.parametrize(
    ("form", "fields", "words"),
    [
        ("next-night", {"when": ""}, "choose a day and a time"),
        ("next-night", {"when": "2020-01-01T20:00"}, "in the coming year"),
        ("next-night", {"when": "9999-12-31T23:59", "offset": 600}, "not a day"),
        ("rules", RULES | {"ante": "0"}, "The ante must be a whole number from 1 to 500."),
        ("rules", RULES | {"race": "True", "target": "x"}, "The target must be"),
        ("rules", RULES | {"tie": "duel"}, "On a tie: choose one"),
        ("name", {"club": "Owls", "crest": "dragon"}, "not one of the crests"),
    ],
)
def test_bad_input_is_refused_in_words_and_changes_nothing(crowd, form, fields, words):
    club, ann = gather(crowd, "Ann")
    before = everything()
    assert words in send(ann, f"{club}/settings/{form}", **fields)
    assert everything() == before


def test_the_saved_rules_are_those_that_the_form_shows_again(crowd):
    club, ann = gather(crowd, "Ann")
    chosen = RULES | {"race": "True", "target": 50, "variant": "2-4", "equal_turns": "on"}
    assert send(ann, f"{club}/settings/rules", **chosen) == "Saved."
    inputs = (it for _, it in ann.get(f"{club}/settings/").html.elements if "checked" in it)
    checked = {
        it["name"]: it.get("value", "on") for it in inputs if it["name"] not in ("crest", "weeks")
    }
    assert checked == {k: str(v) for k, v in chosen.items() if k not in ("ante", "target")}
    assert "Race to 50 · Qualifiers 2-4 · Equal turns" in ann.get(club).text


def test_a_new_season_starts_level_and_the_old_one_can_still_be_read(crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    assert "still new" in send(ann, f"{club}/seasons/2/begin")
    night(crowd, club, ann, bob)
    assert send(ann, f"{club}/seasons/2/begin") is send(ann, f"{club}/seasons/2/begin") is None
    assert season(ann, club) == ["– Ann You 0 0 0", "– Bob 0 0 0"]
    night(crowd, club, bob, ann)
    assert season(ann, club) == ["1 Ann You +10 1 1", "2 Bob −10 1 0"]
    assert season(ann, f"{club}/seasons/1/") == ["1 Bob +10 1 1", "2 Ann You −10 1 0"]
    assert ann.get(f"{club}/seasons/3/").status == 404


def test_a_deleted_club_leaves_no_row_and_its_open_table_plays_on(site, crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    night(crowd, club, ann, bob)
    tab = sit(bob, club)
    assert "cannot be undone" in ann.get(f"{club}/settings/delete").text
    assert send(ann, f"{club}/settings/delete") is None
    assert not any(everything()[:-1])
    assert bob.get(club).status == 404
    tab.tap("AddBot")
    assert [site.faults(row.code) for row in Table.objects.all()] == [[], []]


def test_an_open_page_is_sent_nothing_until_there_is_news_and_reloads_for_a_removal(crowd):
    club, ann, bob = gather(crowd, "Ann Bob")

    def watch(page):
        return html.unescape(re.search(r'id="watch"[^>]* hx-get="([^"]+)"', page.source)[1])

    asking = watch(bob.get(club))
    assert bob.get(asking, POLL).status == 204
    sit(ann, club)
    news = bob.get(asking, POLL)
    assert "Tonight’s table is open" in news.text
    assert bob.get(watch(news), POLL).status == 204
    send(ann, f"{club}/members/{id_of(bob)}/remove")
    answer = bob.get(watch(news), POLL)
    assert (answer.headers["HX-Refresh"], answer.source) == ("true", "")


def test_every_link_that_a_club_has_had_works_for_a_member_and_for_nobody_else(crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    links = [club]
    for _ in range(3):
        links.append(ann.post(f"{links[-1]}/settings/link").headers["Location"])
    for old in links[:-1]:
        assert bob.get(old).headers["Location"] == links[-1]
        assert crowd.person("Cy").get(old).status == 404
