"""Notices, calendars and downloads, and the English that earlier releases stored."""

from datetime import timedelta

from django.utils import timezone

from tests.language.harness import reader, said, table
from tests.support.clubs import found, join, play, send, sit


def test_a_notice_is_in_the_language_of_the_device_that_gets_it(crowd, push):
    club, bob = found(ann := reader(crowd, "Ann", "de")), reader(crowd, "Bob", "fr")
    join(bob, club)
    push.subscribe(bob)
    bob.post("/language", language="ja", next="/")
    sit(ann, club)
    bodies = [notice.content["body"] for notice in push.collect()]
    assert bodies == [said("ja", "The table is open. Come and play!")]


def test_a_subscribed_calendar_keeps_its_language_with_no_cookie(crowd):
    club = found(ann := reader(crowd, "Ann", "es"), "Owls")
    night = {"when": f"{timezone.now() + timedelta(days=7):%Y-%m-%d}T19:00", "zone": "UTC"}
    assert send(ann, f"{club}/settings/next-night", **night, offset=0, weeks=1) is None
    (link,) = (it for it in ann.get(club).html.values("href") if it.startswith("webcal"))
    feed = link[link.index("/c/") :]
    calendar = crowd.person("A calendar app").get(feed).source
    assert f"SUMMARY:{said('es', 'Dice with {club}', club='Owls')}" in calendar


def test_a_workbook_is_translated_and_a_csv_file_is_not(crowd):
    ann, _ = tabs = table(crowd, Ann="de", Bob="en")
    play(crowd, *tabs)
    ann.tap("EndGame")
    rounds = f"/t/{ann.code}/night/1/rounds"
    assert said("de", "First die") in ann.browser.get(f"{rounds}.xlsx").source
    for address in f"{rounds}.csv", "/hands/hands.csv", "/hands/hands.json":
        in_german, in_english = (ann.browser.get(f"{address}?lang={it}") for it in ("de", "en"))
        assert (in_german.status, in_german.body) == (200, in_english.body)
