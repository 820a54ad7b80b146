"""Each limit at its stated figure: the last that is allowed, and the first that is not."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from midnight.environment import LIMITS
from tables.live import consumer, presence
from tables.models import Connection, Player, Table, sql
from tables.players import limits
from tests.support.client import PATIENCE
from tests.support.cookies import player_id

pytestmark = pytest.mark.one_process
HERE = "127.0.0.1"


@pytest.fixture(autouse=True)
def stopwatch(settings, monkeypatch):
    """The real limits, with time standing still for those that go by the second."""
    settings.LIMITS = dict(LIMITS)
    limits.counts().storage.reset()
    stopwatch = SimpleNamespace(now=0.0, monotonic=lambda: stopwatch.now)
    monkeypatch.setattr(limits, "time", stopwatch)
    return stopwatch


def use_up(limit, who, *, leaving):
    for _ in range(LIMITS[limit] - leaving):
        limits.spend(limit, who)


def turned_away(browser, path):
    with browser.socket(path, browser.url) as socket:
        message = json.loads(socket.recv(PATIENCE))
        with pytest.raises(ConnectionClosed):
            socket.recv(PATIENCE)
    assert socket.close_code == consumer.TOO_MUCH
    return message["reason"]


def test_requests_at_the_same_instant_are_all_counted(settings, monkeypatch):
    class SpentTimer:
        """Has always run out, and lets other threads in at the moment that it is replaced."""

        def __init__(self, *args):
            self.started = False

        def is_alive(self):
            return False

        def start(self):
            assert not self.started
            self.started = True

        def __del__(self):
            time.sleep(0.001)

    settings.REDIS_URL = ""
    monkeypatch.setattr(threading, "Timer", SpentTimer)
    counts = limits.counts.__wrapped__()
    monkeypatch.setattr(limits, "counts", lambda: counts)
    limit = "new_tables_an_hour"
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(limits.spend, [limit] * LIMITS[limit], [HERE] * LIMITS[limit]))
    assert limits.is_spent(limit, HERE)


def test_the_size_of_a_request_body(site, crowd):
    ann = crowd.person("Ann")
    headers, form = ann.form_headers(), "name=Ann&go=find&padding="
    too_long = ann.request("POST", "/", form.ljust(64 * 1024 + 1, "x"), headers)
    assert (too_long.status, "too long" in too_long.text) == (400, True)
    assert not any(site.stored())
    assert ann.request("POST", "/", form.ljust(64 * 1024, "x"), headers).status == 302


def test_messages_a_second(site, crowd, stopwatch):
    (ann,) = crowd.table("Ann")

    def switch(times):
        return [ann.send({"type": "SetPrivate", "private": n % 2 == 0}) for n in range(times)]

    assert switch(60) == [None] * 60
    before = site.stored()
    assert switch(1) == ["That is too fast. Wait a moment."]
    assert site.stored() == before
    stopwatch.now += 1
    assert switch(21) == [None] * 20 + ["That is too fast. Wait a moment."]


def test_a_flood_ends_only_its_own_socket(crowd):
    ann, bob = crowd.table("Ann Bob")
    for _ in range(120):
        assert bob.send("")
    assert bob.connected
    bob.send("")
    bob.until(lambda: not bob.connected)
    assert bob.socket.close_code == consumer.TOO_MUCH
    crowd.server.end_the_grace(bob)
    ann.sees("Offline")


def test_reactions_a_second(site, crowd, stopwatch):
    _, bob = crowd.game("Ann Bob")
    react = bob.command("React")
    assert [bob.send(react) for _ in range(15)] == [None] * 15
    assert "a lot of reactions" in bob.send(react)
    stopwatch.now += 1
    assert [bob.send(react) is None for _ in range(6)] == [True] * 5 + [False]
    assert site.events(bob.code).count("Reacted") == 20


def test_what_may_queue_for_a_browser_that_has_stopped_reading(site, crowd):
    (ann,) = crowd.table("Ann")
    (socket,), refusal = consumer.OPEN.values(), ann.send("")
    one_reply = len(json.dumps({"type": "Reply", "refused": refusal}, separators=",:"))
    socket.unread = 4 * 1024 * 1024 - one_reply
    assert ann.send("")
    site.heartbeat()
    ann.until(lambda: not ann.connected)
    assert ann.socket.close_code == consumer.NOT_READING


def test_a_browser_that_reads_can_be_sent_any_amount(site, crowd):
    (ann,) = crowd.table("Ann")
    (socket,) = consumer.OPEN.values()
    for _ in range(3):
        socket.unread += 3 * 1024 * 1024
        for _ in range(consumer.ECHO_EVERY):
            site.heartbeat(ann)
    assert ann.catch_up().connected


def test_sockets_for_a_player(site, crowd):
    (ann,) = crowd.table("Ann")
    for _ in range(28):
        presence.arrive(sql.table(ann.code), player_id(ann.browser.cookies))
    last = ann.browser.open(ann.code)
    assert "30 tabs" in turned_away(ann.browser, f"/t/{ann.code}/socket")
    assert Connection.objects.count() == 30
    # Otherwise `hang_up` might count the socket that was turned away.
    site.daphne.until_serving(2)
    site.hang_up(last)
    assert ann.browser.open(ann.code).connected


def test_sockets_at_a_table_never_keep_a_player_from_their_seat(crowd):
    (ann,) = crowd.table("Ann")
    for _ in range(198):
        presence.arrive(sql.table(ann.code), None)
    assert crowd.person("Wes").open(ann.code).connected
    for path in ("socket", "tv/socket"):
        assert "200 pages" in turned_away(crowd.person("Zed"), f"/t/{ann.code}/{path}")
    assert ann.browser.open(ann.code).connected


def test_seats_for_a_player(site, crowd):
    (bob,), ann = crowd.table("Bob"), crowd.person("Ann")
    for game in ["practice"] + ["friends"] * 29:
        last = ann.post("/", name="Ann", go=game).headers["Location"]
    before = site.stored()
    assert "a seat at 30 tables" in ann.post("/", name="Other", go="friends").text
    assert "a seat at 30 tables" in ann.knock(bob.code)
    assert site.stored() == before
    assert ann.post("/", name="Ann", go="practice").status == 302
    assert ann.knock(last.removeprefix("/t/")) is None
    ann.post(f"{last}/leave")
    assert ann.knock(bob.code) is None


def test_new_tables_for_a_player(crowd):
    (ann,) = crowd.table("Ann")
    use_up("new_tables_an_hour", player_id(ann.browser.cookies), leaving=2)
    ann.browser.start_table()
    assert "started 120 tables" in ann.browser.post("/", name="Ann", go="friends").text
    assert Table.objects.count() == 2
    assert crowd.table("Bob")


def test_new_players_for_an_address(site, crowd):
    use_up("new_players_an_hour", HERE, leaving=2)
    (ann,), (bob,) = crowd.table("Ann"), crowd.table("Bob")
    before, cy = site.stored(), crowd.person("Cy")
    for path in ("/", f"/t/{ann.code}/join", "/name", "/colour"):
        assert "Too many new players" in cy.post(path, name="Cy", colour="sky").text
    assert site.stored() == before
    assert bob.browser.knock(ann.code) is None


def test_wrong_codes_for_an_address(crowd):
    (ann,), mal = crowd.table("Ann"), crowd.person("Mal")
    use_up("wrong_codes_an_hour", HERE, leaving=3)
    assert "No table has" in mal.post("/", name="Mal", code="AAAAAA").text
    with mal.socket("/t/AAAAAA/socket", mal.url) as socket, pytest.raises(ConnectionClosed):
        socket.recv(PATIENCE)
    assert mal.get(f"/t/{ann.code}").status == 200
    assert mal.get("/t/AAAAAA").status == 404
    # A right code is refused like a wrong one now, or the guessing could go on.
    for code in ("AAAAAA", ann.code):
        page = mal.get(f"/t/{code}")
        assert (page.status, "Too many wrong codes" in page.text) == (429, True)
        assert mal.get(f"/t/{code}/night/").status == 429
        assert "Too many wrong codes" in mal.post("/", name="Mal", code=code).text
        assert "Too many wrong codes" in turned_away(mal, f"/t/{code}/socket")
    assert ann.browser.open(ann.code).connected
    assert ann.browser.post("/", name="Ann", code=ann.code).status == 302
    assert Player.objects.count() == 1


def test_a_forwarded_address_is_not_believed_without_a_proxy(crowd):
    use_up("wrong_codes_an_hour", HERE, leaving=0)
    assert crowd.person("Mal").get("/t/AAAAAA", {"X-Forwarded-For": "192.0.2.1"}).status == 429


@pytest.mark.parametrize(
    ("address", "network"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:a:b:c:d", "2001:db8:1:2::/64"),
    ],
)
def test_one_home_is_one_network(address, network):
    token = limits.ADDRESS.set(address)
    assert limits.network() == network
    limits.ADDRESS.reset(token)


@pytest.mark.slow
def test_twenty_guests_at_one_address_who_mistype_and_reload_meet_no_limit(site, crowd):
    for names in ("A B C D E F G H I J K L", "M N O P Q R S T"):
        for tab in (tabs := crowd.game(names)):
            for _ in range(3):
                assert tab.browser.get("/t/AAAAAA").status == 404
            assert tab.reconnects()
        assert site.state(tabs[0].code).pot == 10 * len(tabs)
