"""Two things in one instant: on threads with their own connections, then at two real servers."""

from dataclasses import replace
from functools import partial

import msgspec
import pytest

from tables.live import messages, sweep
from tables.models import Player
from tables.rules.seating.commands import Join, Leave, Tick
from tables.rules.values import Refused
from tables.storage import store
from tests.support.cookies import player_id
from tests.support.crowd import Crowd, at_once
from tests.support.server import Server

ELEVEN = "A B C D E F G H I J K"
FULL = "This table is full: it seats 12."
MOVED_ON = "The game has moved on since that tap."
TRIES = range(4)


def attempt(code, command, sender=None):
    """A job that commits straight to the store, and gives the reason if it is refused."""

    def job():
        try:
            store.apply(code, command, sender)
        except Refused as refusal:
            return str(refusal)
        return None

    return job


def attempt_by(tab, command):
    if isinstance(command, dict):
        command = messages.read_command("friends", msgspec.json.encode(command).decode())
    return attempt(tab.code, command, player_id(tab.browser.cookies))


def in_turn(try_, *jobs):
    """`at_once`, but the barrier's last arrival has a head start, so each job gets to be it."""
    return at_once(*jobs) if try_ % 2 else at_once(*jobs[::-1])[::-1]


@pytest.mark.parametrize("through", ["store", "socket"])
def test_of_a_keep_and_its_clock_exactly_one_takes_effect(site, crowd, through):
    for try_ in TRIES:
        ann, _ = crowd.game("Ann Bob")
        crowd.roll(ann, "123456")
        keep = ann.command("Keep", faces=[1])
        site.now += 60
        jobs = {
            "store": (attempt_by(ann, keep), attempt(ann.code, Tick())),
            "socket": (partial(ann.send, keep), lambda: site.run(sweep.fire_clocks())),
        }
        refusal, _ = in_turn(try_, *jobs[through])
        outcome = [kind for kind in site.events(ann.code) if kind in ("Kept", "TimedOut")]
        assert (refusal, outcome) in [(None, ["Kept"]), ("It is not your turn.", ["TimedOut"])]


def test_a_clock_fires_once_however_many_processes_sweep_it(site, crowd):
    ann, *_ = crowd.game("Ann Bob Cy")
    site.now += 60
    at_once(*[attempt(ann.code, Tick())] * 4)
    assert site.events(ann.code).count("TimedOut") == 1


def test_one_of_five_threads_takes_the_last_seat(site, crowd):
    code = crowd.table(ELEVEN)[0].code
    five = [Player.objects.create(id=name, name=name, colour="sky") for name in "VWXYZ"]
    refusals = at_once(*(attempt(code, Join(it.name, it.colour), it.id) for it in five))
    assert refusals.count(FULL) == 4
    assert site.seated(code) == [*ELEVEN.split(), five[refusals.index(None)].name]


def test_a_leave_against_the_start_makes_no_round_of_one(site, crowd):
    for try_ in TRIES:
        ann, bob = crowd.table("Ann Bob")
        bob.tap("Ready")
        start, leave = attempt_by(ann, ann.command("Start")), attempt_by(bob, Leave())
        refusal, _ = in_turn(try_, start, leave)
        kinds = [kind for kind in site.events(ann.code) if kind in ("RoundBegan", "Left", "PotWon")]
        assert (refusal, kinds, site.state(ann.code).nets) in [
            ("A round needs two players.", ["Left"], {}),
            (None, ["RoundBegan", "Left", "PotWon"], {1: 10, 2: -10}),
        ]
        assert site.faults(ann.code) == []


def test_the_same_winning_keep_from_four_threads_pays_once(site, crowd):
    ann, bob = crowd.game("Ann Bob")
    crowd.hand(ann, "145555")
    crowd.roll(bob, "146666")
    refusals = at_once(*[attempt_by(bob, bob.command("Keep", faces=bob.dice))] * 4)
    assert refusals.count(None) == 1
    assert site.state(ann.code).nets == {1: -10, 2: 10}
    assert site.faults(ann.code) == []


def test_everyones_ready_in_one_instant_counts_and_begins_one_round(site, crowd):
    tabs = crowd.between_rounds("Ann Bob Cy Dee")
    assert at_once(*[attempt_by(tab, tab.command("Ready")) for tab in tabs]) == [None] * 4
    assert site.events(tabs[0].code).count("RoundBegan") == 2
    assert site.state(tabs[0].code).pot == 40


@pytest.mark.slow
class TestAtTwoServersOnOneDatabase:
    """One process queues its moves on one thread, so it takes two for them to collide."""

    @pytest.fixture(scope="class")
    @staticmethod
    def servers(tmp_path_factory, new_database):
        data, shared = tmp_path_factory.mktemp("data"), new_database()
        with Server(data, **shared) as one, Server(data, **shared) as other:
            yield one, other
        audit = one.audit()
        assert audit.returncode == 0, audit.stdout
        assert one.log.read_text() == ""

    @pytest.fixture
    def crowd(self, servers):
        with Crowd(servers[0]) as crowd:
            yield crowd

    def test_one_of_five_people_takes_the_last_seat(self, servers, crowd):
        host, *_ = crowd.table(ELEVEN)
        five = [replace(crowd.person(f"Late {n}"), url=servers[n % 2].url) for n in range(5)]
        for person in five:
            person.get(f"/t/{host.code}")
        refusals = at_once(*(partial(person.knock, host.code) for person in five))
        assert refusals.count(FULL) == 4
        sat = [line for line in host.catch_up().log if line.startswith("Late")]
        assert sat == [f"Late {refusals.index(None)} sits down."]

    def test_a_leave_against_the_start_takes_no_ante_from_someone_gone(self, servers, crowd):
        for try_ in TRIES:
            ann, bob, cy = crowd.table("Ann Bob Cy")
            bob.tap("Ready")
            cy.tap("Ready")
            cy.browser.url = servers[1].url
            refusal, _ = in_turn(try_, partial(ann.send, ann.command("Start")), cy.leave)
            assert refusal is None
            told = [line for line in ann.catch_up().log if line.startswith(("Round", "Cy leaves"))]
            assert told in (
                ["Cy leaves.", "Round 1. Everyone antes 10. The pot is 20."],
                ["Round 1. Everyone antes 10. The pot is 30.", "Cy leaves."],
            )

    def test_the_same_move_from_two_tabs_counts_once(self, servers, crowd):
        ann, bob = crowd.game("Ann Bob")
        twin = replace(ann.browser, url=servers[1].url).open(ann.code)
        crowd.roll(ann, "111111")
        for loose in range(5, 1, -1):
            servers[0].script("1" * loose)
            keep = ann.command("Keep", faces=[1])
            refusals = at_once(partial(ann.send, keep), partial(twin.send, keep))
            assert set(refusals) == {None, MOVED_ON}
            assert ann.catch_up().dice == twin.catch_up().dice == [1] * loose
        assert bob.catch_up().log.count("Ann keeps a 1.") == 4

    def test_two_tabs_that_join_at_once_get_one_seat(self, servers, crowd):
        (ann,) = crowd.table("Ann")
        bob = crowd.person("Bob")
        bob.get(f"/t/{ann.code}")
        tabs = [replace(bob, url=server.url) for server in servers]
        assert at_once(*(partial(tab.knock, ann.code) for tab in tabs)) == [None, None]
        assert ann.catch_up().log == ["You sit down.", "Bob sits down."]
