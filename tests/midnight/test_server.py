"""The server's hooks into Twisted and autobahn, which a new version could break without a word."""

from unittest import mock

import pytest


def test_an_update_is_written_without_asking_the_reactor_for_room(site, crowd):
    # Imported here, because it would install a reactor before daphne has installed its own.
    from twisted.internet import reactor

    ann, bob = crowd.game("Ann Bob")
    roll = ann.command("Roll")
    bob.catch_up()
    with mock.patch.object(reactor, "addWriter", wraps=reactor.addWriter) as asked:
        assert ann.send(roll) is None
        bob.sees("Ann rolls")
        assert asked.call_count == 0
        # A page is written the usual way, so this is still how Twisted asks.
        assert ann.browser.get("/").status == 200
        assert asked.call_count > 0


@pytest.mark.one_process
def test_a_closing_socket_has_seconds_in_which_to_send_what_it_holds(site, crowd):
    crowd.table("Ann")
    sockets = [it for it in list(site.daphne.server.connections) if hasattr(it, "sendClose")]
    # Autobahn rounds the moment down to a whole second.
    assert min(socket.closeHandshakeTimeout for socket in sockets) - 1 >= 3
