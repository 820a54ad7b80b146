"""A real server under a low limit on open files."""

import json
import socket
from contextlib import ExitStack, contextmanager

import pytest
from django.urls import reverse

from tests.support.crowd import Crowd, at_once
from tests.support.server import Server
from tests.support.services import eventually

pytestmark = pytest.mark.slow
resource = pytest.importorskip("resource")
LIMITED = """
import resource, runpy
resource.setrlimit(resource.RLIMIT_NOFILE, {})
runpy.run_module("tests.support.rigged", run_name="__main__")
"""


@contextmanager
def limited(folder, soft, hard):
    server = Server(folder)
    server.program = ("-c", LIMITED.format((soft, hard)))
    with server, Crowd(server) as crowd:
        yield server, crowd


def test_the_soft_limit_is_raised(tmp_path):
    with limited(tmp_path, 64, 1024) as (server, crowd):
        (ann,) = crowd.table("Ann")
        assert all(ann.browser.open(ann.code).connected for _ in range(100))
    assert server.log.read_text() == ""


def test_near_the_hard_limit_newcomers_are_refused_in_words_and_games_go_on(tmp_path):
    with limited(tmp_path, 128, 128) as (server, crowd):
        ann, bob = crowd.game("Ann Bob")
        cy, dee = crowd.person("Cy"), crowd.person("Dee")
        while (started := cy.post("/", name="Cy", go="friends")).status == 302:
            cy.open(started.headers["Location"].removeprefix("/t/"))
        assert len(cy.tabs) > 40
        # Well past the mark, since a request's own connection may be counted for a moment longer.
        for _ in range(3):
            ann.browser.open(ann.code)
        forms = ("/", "/c/any-club/table", reverse("try-again", args=[1, 1]))
        sent = [dee.post(form, name="Dee", go="friends") for form in forms]
        for refused in (*sent, dee.get(f"/t/{ann.code}")):
            assert (refused.status, "Midnight is full" in refused.text) == (503, True)
        with dee.socket(f"/t/{ann.code}/socket", dee.url) as turned_away:
            assert "Midnight is full" in json.loads(turned_away.recv())["reason"]

        assert ann.browser.post("/colour", colour="mint").status < 400
        crowd.hand(ann, "145555")
        assert bob.reconnects()
        crowd.hand(bob, "146666")
        ann.sees("Bob takes the pot")

        for tab in cy.tabs:
            tab.close()
        eventually(lambda: dee.post("/", name="Dee", go="friends").status == 302)
    (line,) = server.log.read_text().splitlines()
    assert "limit on open files" in line


def test_more_connections_than_fit_wait_and_take_no_file_that_a_move_needs(tmp_path):
    with limited(tmp_path, 128, 128) as (server, crowd):
        ann, bob = crowd.game("Ann Bob")
        with ExitStack() as idle:
            for _ in range(150):
                idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            crowd.hand(ann, "145555")
            bob.sees("Ann scores 20")
        visits = [lambda: crowd.person("Cy").get("/").status] * 150
        assert at_once(*visits) == [200] * 150
    assert server.log.read_text() == ""
