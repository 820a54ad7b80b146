"""Finish at: the instant that it means, and the timetable that keeps to it."""

import pytest

from tables.party.rules.messages import Begin, FinishMissed, RoundOpened, SetFinish, SetRules
from tables.party.rules.state import Interval, Lobby, Podium, Round
from tables.party.rules.time_of_day import next_at
from tables.rules.hosting import Pause
from tables.rules.values import Refused
from tests.support.client import Html
from tests.tables.party.harness import PartyTable, instant
from tests.tables.screens.simulation import page, seen

EVENING, MIDNIGHT = "2026-12-31T23:00Z", instant("2027-01-01T00:00Z")


@pytest.fixture
def party():
    party = PartyTable("Ann Bob").finish_at("00:00", EVENING)
    party.until(Round)
    return party


def play_to_the_podium(party):
    while not isinstance(party.state.phase, Podium):
        if isinstance(party.state.phase, Round):
            party.score(Ann=20, Bob=18)
        party.tick()


def every_screen_says(party, words):
    big_screen = "".join(region.html for region in seen(party, None).regions.values())
    screens = page(party, "Ann"), page(party, "Bob"), big_screen
    return all(words in Html(screen).text for screen in screens)


@pytest.mark.parametrize(
    ("time", "zone", "now", "expected"),
    [
        ("00:00", "Europe/London", "2026-12-31T23:00Z", "2027-01-01T00:00Z"),
        ("00:30", "Europe/London", "2026-12-31T23:00Z", "2027-01-01T00:30Z"),
        ("22:00", "Europe/London", "2026-12-31T23:00Z", "2027-01-01T22:00Z"),
        ("00:00", "America/New_York", "2027-01-01T03:00Z", "2027-01-01T05:00Z"),
        ("00:00", "Pacific/Kiritimati", "2026-12-31T09:00Z", "2026-12-31T10:00Z"),
        ("00:00", "Asia/Kathmandu", "2026-12-31T17:00Z", "2026-12-31T18:15Z"),
        # Summer time begins at 01:00 UTC, so 03:30 is only an hour and a half after 01:00.
        ("03:30", "Europe/Berlin", "2027-03-28T00:00Z", "2027-03-28T01:30Z"),
        # It ends, and 02:30 comes twice.
        ("02:30", "Europe/Berlin", "2026-10-25T00:00Z", "2026-10-25T00:30Z"),
        ("02:30", "Europe/Berlin", "2026-10-25T00:45Z", "2026-10-25T01:30Z"),
        # A zone that the server lacks goes by the browser's offset.
        ("00:00", "../Nowhere", "2026-12-31T17:00Z", "2026-12-31T18:30Z"),
    ],
)
def test_it_is_the_next_time_that_the_hosts_clock_shows_that(time, zone, now, expected):
    assert next_at(time, zone, "+0530", instant(now)).at == instant(expected)


@pytest.mark.parametrize("typed", ["0:00", " 24:00 ", "12 AM", "Midnight", "００:００", "00:00:00"])
def test_a_time_is_read_as_people_type_it(typed):
    assert next_at(typed, "UTC", "", instant(EVENING)).at == MIDNIGHT


@pytest.mark.parametrize(
    ("time", "zone", "reason"),
    [
        ("02:30", "Europe/Berlin", "skip 02:30"),
        ("24:01", "UTC", "such as 23:30"),
        ("", "UTC", "such as 23:30"),
        ("00:00", "Europe", "time zone"),
    ],
)
def test_a_time_that_will_not_come_is_refused(time, zone, reason):
    with pytest.raises(Refused, match=reason):
        next_at(time, zone, "", instant("2027-03-28T00:00Z"))


def test_it_starts_by_itself_and_the_podium_appears_at_that_very_time(party):
    assert party.wall_clock == MIDNIGHT - 10 * 55
    assert every_screen_says(party, "Midnight in")
    play_to_the_podium(party)
    assert (party.wall_clock, party.podium) == (MIDNIGHT, {"Ann": 220, "Bob": 198})
    assert every_screen_says(party, "It’s midnight")


def test_rounds_that_take_their_whole_clock_keep_the_same_timetable(party):
    party.score(Ann=20)
    party.until(Podium)
    assert (party.wall_clock, len(party.told(RoundOpened))) == (MIDNIGHT, 10)


def test_rules_that_cannot_finish_in_time_are_refused():
    party = PartyTable().finish_at("00:00", "2026-12-31T23:50Z")
    party.refuses("Ann", SetRules(rounds=20), "would not finish in time")
    party.refuses("Ann", SetFinish("23:55"), "would not finish in time")
    party.refuses("Ann", Begin(), "starts by itself")


def pause(party, seconds):
    party.send("Ann", Pause(True))
    assert every_screen_says(party, "no longer fit before midnight")
    party.wait(seconds)
    party.send("Ann", Pause(False))


@pytest.mark.parametrize("delay", [pause, PartyTable.outage])
@pytest.mark.parametrize(("seconds", "rounds"), [(30, 10), (200, 7)])
def test_after_a_delay_it_catches_up_or_says_how_many_rounds_now_fit(party, delay, seconds, rounds):
    delay(party, seconds)
    assert party.length == rounds
    assert every_screen_says(party, f"cut to {rounds} rounds") == (rounds < 10)
    party.score(Ann=20)
    party.until(Podium)
    assert (party.wall_clock, party.state.played) == (MIDNIGHT, rounds)


@pytest.mark.parametrize("delay", [pause, PartyTable.outage])
def test_once_the_time_cannot_be_met_it_says_so_and_plays_one_last_round(party, delay):
    delay(party, 600)
    assert every_screen_says(party, "Too late to finish at midnight")
    play_to_the_podium(party)
    assert party.podium == {"Ann": 60, "Bob": 54}
    assert not every_screen_says(party, "It’s midnight")


def test_a_restart_in_the_final_countdown_does_not_delay_the_podium(party):
    while not (isinstance(party.state.phase, Interval) and party.state.phase.last):
        party.score(Ann=20, Bob=18) if party.state.in_play else party.tick()
    party.now -= 10
    party.outage(15)
    party.tick()
    assert (party.wall_clock, party.state.phase.on_time) == (MIDNIGHT, True)


def test_a_party_set_up_in_the_morning_is_still_open_at_night():
    party = PartyTable("Ann").finish_at("00:00", "2026-12-31T09:00Z")
    party.wait(14 * 3600)
    party.join("Bob")
    party.until(Round)
    assert party.wall_clock == MIDNIGHT - 10 * 55


def test_if_nobody_comes_the_time_passes_and_the_host_can_start_it():
    party = PartyTable("Ann").finish_at("00:00", EVENING)
    party.wait(3600)
    assert (party.state.phase, party.state.finish) == (Lobby(), None)
    assert party.told(FinishMissed)
