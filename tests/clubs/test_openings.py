"""The notice that a club's table has opened."""

from datetime import timedelta

from django.db.models import F

from clubs.models import ClubTable
from tables.models import SentNotice
from tests.clubs.harness import id_of
from tests.support.clubs import found, gather, send, sit


def time_passes(**span):
    SentNotice.objects.update(sent_at=F("sent_at") - timedelta(**span))
    ClubTable.objects.update(opened_at=F("opened_at") - timedelta(**span))


def test_members_who_asked_are_told_once_on_each_device_and_nobody_else_is(crowd, push):
    club, ann, bob, cy, di, _ = gather(crowd, "Ann Bob Cy Di Ed")
    found(outsider := crowd.person("Flo"))
    for browser in ann, bob, cy, di, outsider:
        push.subscribe(browser)
    send(cy, f"{club}/leave")
    send(ann, f"{club}/members/{id_of(di)}/remove")
    tab = sit(ann, club)
    ((name, content, _),) = push.collect()
    assert (name, content["title"], content["path"]) == ("Bob", "The Night Owls", f"/t/{tab.code}")
    assert content["body"] == "The table is open. Come and play!"
    time_passes(minutes=2)
    assert push.collect() == []


def test_a_party_is_told_as_one(crowd, push):
    club, ann, bob = gather(crowd, "Ann Bob")
    push.subscribe(bob)
    send(ann, f"{club}/table", party="on")
    assert [it.content["body"] for it in push.collect()] == ["The party is open. Come and play!"]


def test_a_table_that_has_closed_or_has_long_been_open_is_no_news(crowd, push):
    club, ann, bob = gather(crowd, "Ann Bob")
    push.subscribe(bob)
    sit(ann, club).leave()
    assert push.collect() == []
    sit(ann, club)
    time_passes(minutes=15)
    assert push.collect() == []


def test_opening_table_after_table_pesters_nobody(crowd, push):
    club, ann, bob = gather(crowd, "Ann Bob")
    push.subscribe(bob)
    told = []
    for minutes in 40, 40, 80, 80, 24 * 60, 0:
        tab = sit(ann, club)
        told.append(len(push.collect()))
        tab.leave()
        time_passes(minutes=minutes)
    assert told == [1, 0, 1, 1, 0, 1]
