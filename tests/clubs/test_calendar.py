"""Nights that repeat, and the calendar file, which a second parser reads."""

from datetime import UTC, datetime, timedelta

import pytest
import vobject

from clubs.models import Club
from tests.clubs.harness import everything, id_of
from tests.support.clubs import gather, send

pytestmark = pytest.mark.one_process

# In 2027 New York's clocks go forward on 14 March, and London's on 28 March.
NEW_YORK = {"when": "2027-03-04T19:00", "zone": "America/New_York", "offset": 300, "weeks": 1}


@pytest.fixture(autouse=True)
def now(monkeypatch):
    """The time, in a list so that a test can change it."""
    now = [datetime(2027, 3, 1, tzinfo=UTC)]
    monkeypatch.setattr("django.utils.timezone.now", lambda: now[0])
    return now


def set_nights(founder, club, **fields):
    return send(founder, f"{club}/settings/next-night", **NEW_YORK | fields)


def change(founder, club, day, **fields):
    return send(founder, f"{club}/settings/nights/{day}", **fields)


def entries(browser, address):
    answer = browser.get(address)
    assert answer.headers["Content-Type"] == "text/calendar; charset=utf-8"
    return vobject.readOne(answer.source, validate=True).contents.get("vevent", [])


def nights(browser, club, count=5):
    """As a calendar works them out from the file alone, in UTC."""
    # Otherwise the parser would look the zone up by its name, and ignore the file's own rules.
    source = browser.get(f"{club}/calendar.ics").source.replace("/New_York", "/Unheard_Of")
    series, *moved = vobject.readOne(source, validate=True).vevent_list
    rule = series.getrruleset(addRDate=True)
    regular = rule[:count] if rule else [series.dtstart.value]
    instead = {it.recurrence_id.value.astimezone(UTC): it.dtstart.value for it in moved}
    found = (instead.get(at.astimezone(UTC), at) for at in regular)
    return [f"{at.astimezone(UTC):%d %b %H:%M}" for at in found]


def shown(browser, club):
    return browser.get(club).html.values("datetime")


def feed(browser, club):
    (address,) = (it for it in browser.get(club).html.values("data-copy") if it.endswith(".ics"))
    return address[address.index("/c/") :]


def test_a_weekly_night_keeps_the_founders_time_of_day_when_the_clocks_change(crowd, now):
    club, ann = gather(crowd, "Ann")
    assert set_nights(ann, club) is None
    expected = ["05 Mar 00:00", "12 Mar 00:00", "18 Mar 23:00", "25 Mar 23:00", "01 Apr 23:00"]
    assert nights(ann, club) == expected
    now[0] = datetime(2027, 3, 12, 5, tzinfo=UTC)
    assert shown(ann, club) == ["2027-03-12T00:00:00+00:00"]
    now[0] += timedelta(hours=2)
    assert shown(ann, club) == ["2027-03-18T23:00:00+00:00"]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"weeks": 2}, ["05 Mar 00:00", "18 Mar 23:00", "01 Apr 23:00"]),
        ({"weeks": 0}, ["05 Mar 00:00"]),
        (
            {"when": "2027-03-18T20:00", "zone": "Europe/London", "offset": 0},
            ["18 Mar 20:00", "25 Mar 20:00", "01 Apr 19:00"],
        ),
        # A zone that is unknown here, or whose rules differ from the browser's, is a fixed offset.
        ({"zone": "Mars/Olympus"}, ["05 Mar 00:00", "12 Mar 00:00", "19 Mar 00:00"]),
        ({"offset": 240}, ["04 Mar 23:00", "11 Mar 23:00", "18 Mar 23:00"]),
    ],
)
def test_other_schedules(crowd, fields, expected):
    club, ann = gather(crowd, "Ann")
    assert set_nights(ann, club, **fields) is None
    assert nights(ann, club, 3) == expected


def test_a_first_night_in_the_hour_that_the_clocks_skip_leaves_later_ones_at_their_time(crowd):
    club, ann = gather(crowd, "Ann")
    set_nights(ann, club, when="2027-03-14T02:30", offset=240)
    assert nights(ann, club, 2)[1] == "21 Mar 06:30"


def test_one_night_is_moved_or_skipped_and_put_back(crowd):
    club, ann = gather(crowd, "Ann")
    set_nights(ann, club)
    for _twice in range(2):
        assert change(ann, club, "2027-03-04", skip=1) is None
        assert change(ann, club, "2027-03-18", **NEW_YORK | {"when": "2027-03-06T15:00"}) is None
    assert nights(ann, club, 3) == ["12 Mar 00:00", "06 Mar 20:00", "25 Mar 23:00"]
    assert shown(ann, club) == ["2027-03-06T20:00:00+00:00"]
    page = ann.get(f"{club}/settings/").text
    assert (page.count("Skipped"), page.count("Moved")) == (1, 1)
    # Saving the form untouched undoes neither, even on a trip to Paris.
    assert ann.get(f"{club}/settings/").html.values("data-utc") == ["2027-03-12T00:00:00+00:00"]
    assert set_nights(ann, club, when="2027-03-12T01:00", zone="Europe/Paris", offset=-60) is None
    assert change(ann, club, "2027-03-18", put_back=1) is None
    assert nights(ann, club, 3) == ["12 Mar 00:00", "18 Mar 23:00", "25 Mar 23:00"]


def test_a_series_that_resumes_after_a_break_keeps_its_later_changes(crowd):
    club, ann = gather(crowd, "Ann")
    set_nights(ann, club)
    for day in "2027-03-18", "2027-03-25":
        change(ann, club, day, skip=1)
    assert set_nights(ann, club, when="2027-03-18T19:00", offset=240) is None
    assert nights(ann, club, 2) == ["18 Mar 23:00", "01 Apr 23:00"]


@pytest.mark.parametrize(
    ("day", "fields", "words"),
    [
        ("2027-03-05", {"skip": 1}, "have changed since"),
        ("2027-02-25", {"put_back": 1}, "have changed since"),
        ("9999-12-30", {"skip": 1}, "have changed since"),
        ("2027-03-04", {"when": "2027-02-01T19:00"}, "in the coming year"),
        ("2027-03-04", {"when": "soon"}, "choose a day and a time"),
    ],
)
def test_a_bad_change_is_refused_in_words(crowd, day, fields, words):
    club, ann, bob = gather(crowd, "Ann Bob")
    set_nights(ann, club)
    before = everything()
    assert words in change(ann, club, day, **fields)
    assert "Only the club’s founder" in change(bob, club, "2027-03-04", skip=1)
    assert ann.get(f"{club}/settings/nights/tomorrow").status == 404
    assert everything() == before


def test_the_entry_has_the_link_and_a_reminder_and_a_changed_night_replaces_it(crowd):
    club, ann = gather(crowd, "Ann")
    name = "Owls; a,b \\n END:VEVENT"
    send(ann, f"{club}/settings/name", club=name)
    set_nights(ann, club, weeks=0)
    (first,) = entries(crowd.person("Visitor"), f"{club}/calendar.ics")
    assert (first.summary.value, first.url.value) == (f"Dice with {name}", ann.url + club)
    assert first.valarm.trigger.value == -timedelta(minutes=30)
    set_nights(ann, club, weeks=0, when="2027-03-05T19:00")
    (second,) = entries(ann, f"{club}/calendar.ics")
    assert second.uid.value == first.uid.value
    assert int(second.sequence.value) > int(first.sequence.value)
    send(ann, f"{club}/settings/next-night", clear=1)
    assert entries(ann, f"{club}/calendar.ics") == []


def test_a_change_after_a_restore_still_outranks_the_entries_from_before_it(crowd, now):
    club, ann = gather(crowd, "Ann")
    set_nights(ann, club)
    backup = Club.objects.get().nights
    for day in "2027-03-04", "2027-03-11":
        change(ann, club, day, skip=1)
    (before,) = entries(ann, f"{club}/calendar.ics")
    Club.objects.update(nights=backup)
    now[0] += timedelta(hours=1)
    change(ann, club, "2027-03-18", skip=1)
    (after,) = entries(ann, f"{club}/calendar.ics")
    assert int(after.sequence.value) > int(before.sequence.value)


def test_replacing_the_link_cuts_off_the_address_of_all_but_members(crowd):
    old, ann, bob, cy = gather(crowd, "Ann Bob Cy")
    set_nights(ann, old)
    app = crowd.person("A calendar app")
    bobs, cys, visitors = (feed(browser, old) for browser in (bob, cy, app))
    send(ann, f"{old}/members/{id_of(cy)}/remove")
    assert [app.get(address).status for address in (bobs, cys, visitors)] == [200] * 3
    new = ann.post(f"{old}/settings/link").headers["Location"]
    forged = cys.replace(f"/{id_of(cy)}-", f"/{id_of(bob)}-")
    assert [app.get(address).status for address in (cys, visitors, forged)] == [404] * 3
    assert len(entries(app, bobs)) == 1
    assert new not in app.get(bobs).source.replace("\r\n ", "")
