"""What a restore does to the key and the subscriptions of notices."""

import json

import pytest

from tests.support.crowd import Crowd
from tests.support.devices import another_device, sign_out_the_other
from tests.support.push import PushService
from tests.support.server import Server, manage
from tests.support.services import eventually

pytestmark = [pytest.mark.slow, pytest.mark.postgresql]


def test_the_key_lasts_and_a_restore_switches_no_device_on_or_off(tmp_path, new_database):
    with (
        PushService() as push,
        Server(tmp_path / "data", PUSH_SERVICE=push.url, **new_database()) as server,
        Crowd(server) as crowd,
    ):

        def run(command, file):
            assert (
                manage(server.data, command, str(tmp_path / file), **server.variables).returncode
                == 0
            )

        ann, bob, cy = crowd.game("Ann Bob Cy")
        run("backup", "before the key")
        lost_phone = another_device(crowd, cy.browser)
        key = push.subscribe(bob.browser).site_key
        push.subscribe(lost_phone)
        run("backup", "with Bob and Cy")
        bob.browser.post("/notices/off")
        sign_out_the_other(cy.browser)
        push.subscribe(ann.browser)
        for file in "with Bob and Cy", "before the key":
            run("restore", file)
            assert server.sql("SELECT endpoint FROM tables_subscription") == [(f"{push.url}/Ann",)]
        assert json.loads(cy.browser.post("/notices/key").source) == {"key": key}
        ann.close()
        assert ann.reconnects()
        ann.socket.send(json.dumps({"type": "Showing", "on": False}))
        eventually(lambda: push.received)
        assert push.received[0].content["title"] == "It is your turn"
