"""A burst of requests waits its turn, and holds up no move, form or file."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from django.core.signals import request_started

from midnight.page_queue import AT_ONCE
from tables.models import Player
from tables.storage import store
from tests.support.client import PATIENCE, Browser
from tests.support.services import eventually

pytestmark = pytest.mark.one_process
SLOW_PAGE = "/find/"


class Gate:
    """Holds each request for the slow page on its thread, until it is opened."""

    def __init__(self):
        self.opened, self.arrivals = threading.Event(), []

    def hold(self, scope, **details):
        if scope["path"] == SLOW_PAGE:
            self.arrivals.append(scope)
            assert self.opened.wait(PATIENCE)


@pytest.fixture
def gate(site):
    request_started.connect((gate := Gate()).hold)
    yield gate
    gate.opened.set()
    request_started.disconnect(gate.hold)


@pytest.fixture
def visit(site, gate):
    """Gives the futures of that many visits to the slow page."""
    with ThreadPoolExecutor(50) as threads:

        def visit(count):
            return [threads.submit(Browser(site.url, "").get, SLOW_PAGE) for _ in range(count)]

        yield visit
        gate.opened.set()


def until_waiting(site, gate, count):
    eventually(lambda: site.daphne.serving.count("http") == count, PATIENCE)
    eventually(lambda: len(gate.arrivals) >= AT_ONCE, PATIENCE)


def test_a_burst_is_served_a_few_at_a_time_while_a_game_goes_on(site, crowd, gate, visit):
    ann, bob = crowd.game("Ann Bob")
    style = next(link for link in ann.page.html.values("href") if link.endswith(".css"))
    visits = visit(40)
    until_waiting(site, gate, 40)
    crowd.hand(ann, "145555")
    assert ann.browser.get(style).status == ann.browser.get("/health").status == 200
    bob.leave()
    assert len(gate.arrivals) == AT_ONCE
    gate.opened.set()
    assert [each.result().status for each in visits] == [200] * 40


def test_past_the_limit_a_request_is_refused_without_waiting(site, gate, visit, settings):
    settings.LIMITS = settings.LIMITS | {"waiting_requests": 3}
    visits = visit(AT_ONCE + 3)
    until_waiting(site, gate, len(visits))
    refused = Browser(site.url, "Ann").get(SLOW_PAGE)
    assert (refused.status, refused.headers["Retry-After"]) == (503, "10")
    assert "very busy" in refused.text
    gate.opened.set()
    assert {each.result().status for each in visits} == {200}
    assert Browser(site.url, "Ann").get(SLOW_PAGE).status == 200


def test_one_that_has_waited_too_long_is_refused_and_never_begun(site, gate, visit, monkeypatch):
    visits = visit(AT_ONCE)
    until_waiting(site, gate, AT_ONCE)
    monkeypatch.setattr("midnight.page_queue.LONGEST_WAIT", 0.01)
    assert [each.result().status for each in visit(3)] == [503] * 3
    gate.opened.set()
    assert {each.result().status for each in visits} == {200}
    assert len(gate.arrivals) == AT_ONCE


def test_no_page_is_drawn_for_a_visitor_who_has_given_up(site, gate, visit):
    visit(AT_ONCE)
    until_waiting(site, gate, AT_ONCE)
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port)) as impatient:
        impatient.sendall(f"GET {SLOW_PAGE} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        until_waiting(site, gate, AT_ONCE + 1)
    site.daphne.until_serving(AT_ONCE)
    gate.opened.set()
    site.daphne.until_serving(0)
    assert len(gate.arrivals) == AT_ONCE


def test_a_form_that_has_begun_is_finished_though_its_visitor_has_gone(site, crowd, monkeypatch):
    ann, bob = crowd.table("Ann Bob")
    begun, gone, apply = threading.Event(), threading.Event(), store.apply_together

    def slowly(commands):
        begun.set()
        assert gone.wait(PATIENCE)
        return apply(commands)

    monkeypatch.setattr(store, "apply_together", slowly)
    with closing(HTTPConnection(urlsplit(site.url).netloc)) as impatient:
        headers = ann.browser.form_headers() | ann.browser.cookie_header
        impatient.request("POST", "/me/", "", headers)
        assert begun.wait(PATIENCE)
        connections = site.daphne.server.connections.copy()
        (form,) = (it for by, it in connections.items() if getattr(by, "uri", b"") == b"/me/")
    eventually(lambda: "disconnected" in form, PATIENCE)
    assert bob.send("")
    gone.set()
    eventually(lambda: "http" not in site.daphne.serving, PATIENCE)
    assert [player.name for player in Player.objects.all()] == ["Bob"]
