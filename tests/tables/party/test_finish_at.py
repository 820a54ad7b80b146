"""Finish at: the instant that it means, and the timetable that keeps to it."""

import pytest

from tables.party.rules.messages import Begin, FinishMissed, RoundOpened, SetFinish, SetRules
from tables.party.rules.state import Lobby, Reveal, Round
from tables.party.rules.time_of_day import Zone, next_at
from tables.rules.hosting import Pause
from tables.rules.values import Refused
from tests.support.client import Html
from tests.tables.party.harness import PartyTable, instant
from tests.tables.screens.simulation import page

EVENING, MIDNIGHT = "2026-12-31T23:00Z", instant("2027-01-01T00:00Z")


@pytest.fixture
def party():
    party = PartyTable("Ann Bob").finish_at("00:00", EVENING)
    party.until(Round)
    return party


def play_to_the_finale(party):
    while not isinstance(party.state.phase, Reveal):
        if isinstance(party.state.phase, Round):
            party.score(Ann=20, Bob=18)
        party.tick()


def every_screen_says(party, words):
    return all(words in party.on_screen(name) for name in ("Ann", "Bob", None))


BERLIN_IN_SPRING = Zone(60, instant("2027-03-28T01:00Z"), 120)
BERLIN_IN_AUTUMN = Zone(120, instant("2026-10-25T01:00Z"), 60)


@pytest.mark.parametrize(
    ("time", "zone", "now", "expected"),
    [
        ("00:00", Zone(0), "2026-12-31T23:00Z", "2027-01-01T00:00Z"),
        ("00:30", Zone(0), "2026-12-31T23:00Z", "2027-01-01T00:30Z"),
        ("22:00", Zone(0), "2026-12-31T23:00Z", "2027-01-01T22:00Z"),
        ("23:00", Zone(0), "2026-12-31T23:00Z", "2027-01-01T23:00Z"),
        ("00:00", Zone(-300), "2027-01-01T03:00Z", "2027-01-01T05:00Z"),
        ("00:00", Zone(840), "2026-12-31T09:00Z", "2026-12-31T10:00Z"),
        ("00:00", Zone(345), "2026-12-31T17:00Z", "2026-12-31T18:15Z"),
        # Summer time begins at 01:00 UTC, so 03:30 is only an hour and a half after 01:00.
        ("03:30", BERLIN_IN_SPRING, "2027-03-28T00:00Z", "2027-03-28T01:30Z"),
        # It ends, and 02:30 comes twice.
        ("02:30", BERLIN_IN_AUTUMN, "2026-10-25T00:00Z", "2026-10-25T00:30Z"),
        ("02:30", BERLIN_IN_AUTUMN, "2026-10-25T00:45Z", "2026-10-25T01:30Z"),
    ],
)
def test_it_is_the_next_time_that_the_hosts_clock_shows_that(time, zone, now, expected):
    assert next_at(time, zone, instant(now)).at == instant(expected)


@pytest.mark.parametrize(
    ("time", "offset", "now", "new_year"),
    [
        ("00:00", 0, "2026-12-31T22:00Z", 2027),
        # These two are the same instant, a day apart on the hosts' calendars.
        ("00:00", 780, "2026-12-31T09:00Z", 2027),
        ("00:00", -660, "2026-12-31T09:00Z", None),
        ("00:00", -660, "2027-01-01T09:00Z", 2027),
        ("00:00", 0, "2027-01-01T22:00Z", None),
        ("00:01", 0, "2026-12-31T22:00Z", None),
    ],
)
def test_the_new_year_is_the_hosts_own(time, offset, now, new_year):
    assert next_at(time, Zone(offset), instant(now)).new_year == new_year


@pytest.mark.parametrize("typed", ["0:00", " 24:00 ", "12 AM", "Midnight", "００:００", "00:00:00"])
def test_a_time_is_read_as_people_type_it(typed):
    assert next_at(typed, Zone(), instant(EVENING)).at == MIDNIGHT


@pytest.mark.parametrize("typed", ["21:30", "2130", "21.30", "21h30", "9:30 p.m.", "930pm"])
def test_hours_and_minutes_are_read_however_they_are_joined(typed):
    finish = next_at(typed, Zone(), instant(EVENING))
    assert (finish.hour, finish.minute) == (21, 30)


@pytest.mark.parametrize("typed", ["1.30", "1.30 a.m.", "1:30"])
def test_a_dot_after_a_one_digit_hour_parts_it_from_the_minutes(typed):
    finish = next_at(typed, Zone(), instant(EVENING))
    assert (finish.hour, finish.minute) == (1, 30)


@pytest.mark.parametrize("typed", ["11:3", "23.5", "1.5", "13pm"])
def test_a_time_that_could_be_misread_is_refused(typed):
    with pytest.raises(Refused, match="such as 23:30"):
        next_at(typed, Zone(), instant(EVENING))


@pytest.mark.parametrize(
    ("time", "reason"), [("02:30", "skip 02:30"), ("24:01", "such as 23:30"), ("", "such as 23:30")]
)
def test_a_time_that_will_not_come_is_refused(time, reason):
    with pytest.raises(Refused, match=reason):
        next_at(time, BERLIN_IN_SPRING, instant("2027-03-28T00:00Z"))


def test_the_form_opens_on_the_time_that_is_set():
    party = PartyTable().finish_at("23:30", EVENING)
    assert 'type="time" value="23:30"' in page(party, "Ann")


def test_it_starts_by_itself_and_the_greeting_comes_at_that_very_time(party):
    assert party.wall_clock == instant("2026-12-31T23:50Z")
    assert every_screen_says(party, "Midnight in")
    play_to_the_finale(party)
    assert party.wall_clock == MIDNIGHT
    assert every_screen_says(party, "Happy New Year 2027")
    assert party.podium == {"Ann": 220, "Bob": 198}


@pytest.mark.parametrize(
    ("time", "greeting"), [("00:00", "It’s midnight"), ("23:45", "It’s 23:45")]
)
def test_on_any_other_night_the_greeting_is_the_hour(time, greeting):
    party = PartyTable("Ann Bob").finish_at(time, "2026-12-30T23:00Z")
    play_to_the_finale(party)
    assert every_screen_says(party, greeting)
    assert not every_screen_says(party, "New Year")


def test_rounds_that_take_their_whole_clock_end_a_minute_early(party):
    party.score(Ann=20)
    while not party.state.counting_down:
        party.tick()
    assert (party.wall_clock, len(party.told(RoundOpened))) == (MIDNIGHT - 60, 10)
    assert every_screen_says(party, "Counting down to 2027")
    party.refuses("Ann", Pause(True), "nothing left to pause")


def test_a_party_at_which_nobody_rolled_is_still_greeted(party):
    party.until(Reveal)
    assert every_screen_says(party, "Happy New Year 2027")
    party.tick()
    assert party.state.phase == Lobby()


def test_rules_that_cannot_finish_in_time_are_refused():
    party = PartyTable().finish_at("00:00", "2026-12-31T23:49Z")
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
    while not party.state.counting_down:
        party.tick()
    assert party.wall_clock <= MIDNIGHT - 60
    party.tick()
    assert (party.wall_clock, party.state.played) == (MIDNIGHT, rounds)


@pytest.mark.parametrize("delay", [pause, PartyTable.outage])
def test_once_the_time_cannot_be_met_it_says_so_and_plays_one_last_round(party, delay):
    delay(party, 650)
    assert every_screen_says(party, "Too late to finish at midnight")
    play_to_the_finale(party)
    assert every_screen_says(party, "Happy New Year 2027")
    assert party.podium == {"Ann": 60, "Bob": 54}


def test_a_party_that_is_late_does_not_say_that_it_is_that_hour():
    party = PartyTable("Ann Bob").finish_at("23:30", EVENING)
    party.until(Round)
    party.outage(650)
    play_to_the_finale(party)
    assert not any("It’s 23:30" in party.on_screen(name) for name in ("Ann", None))


def test_a_restart_in_the_final_countdown_does_not_delay_the_greeting(party):
    while not party.state.counting_down:
        party.score(Ann=20, Bob=18) if party.state.in_play else party.tick()
    party.now -= 10
    party.outage(15)
    [lasts] = Html(page(party, "Ann")).values("data-lasts")
    assert int(lasts) == MIDNIGHT - party.wall_clock
    party.tick()
    assert (party.wall_clock, party.state.phase.greeted) == (MIDNIGHT, True)


def test_a_party_set_up_in_the_morning_is_still_open_at_night():
    party = PartyTable("Ann").finish_at("00:00", "2026-12-31T09:00Z")
    party.wait(14 * 3600)
    party.join("Bob")
    party.until(Round)
    assert party.wall_clock == instant("2026-12-31T23:50Z")


def test_if_nobody_comes_the_time_passes_and_the_host_can_start_it():
    party = PartyTable("Ann").finish_at("00:00", EVENING)
    party.wait(3600)
    assert (party.state.phase, party.state.finish) == (Lobby(), None)
    assert party.told(FinishMissed)
