"""The connection looks after itself."""

from playwright.sync_api import expect

from tests.browser.players import gather, start_game
from tests.support.server import Server


class Line:
    """Stands between a page and the server, and can kill its sockets without a close event."""

    def __init__(self, player):
        self.sockets, self.dead, self.down = [], [], False
        player.page.route_web_socket("**/socket*", self._connect)

    def _connect(self, page):
        self.sockets.append(page)
        if self.down:
            self.dead.append(page)
            return
        server = page.connect_to_server()
        page.on_message(lambda text: page in self.dead or server.send(text))
        server.on_message(lambda text: page in self.dead or page.send(text))

    def die_silently(self):
        self.dead = list(self.sockets)


def test_a_phone_that_wakes_with_a_dead_socket_catches_up_within_two_seconds(server, person):
    ann, bob = person("Ann"), person("Bob")
    line = Line(bob)
    bob.page.clock.install()
    gather(ann, bob)
    start_game(server, ann, bob)
    bob.sees("Waiting for Ann to roll.")
    bob.stop_the_clock()
    line.die_silently()
    ann.play(server, "146655/146655")
    ann.sees("Waiting for Bob to roll.")

    bob.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    bob.page.clock.run_for(2000)
    bob.tap("Roll 6 dice")
    expect(ann.log).to_contain_text("Bob rolls")
    expect(bob.log.get_by_text("Ann scores 22.")).to_have_count(1)


def test_a_dead_socket_is_noticed_and_a_tap_made_meanwhile_is_never_played(server, person):
    ann, bob = person("Ann"), person("Bob")
    line = Line(ann)
    ann.page.clock.install()
    gather(ann, bob)
    start_game(server, ann, bob)
    ann.play(server, "123456")
    ann.select("14")

    line.down = True
    line.die_silently()
    ann.page.clock.run_for(10_000)
    ann.sees("Reconnecting")
    ann.tap("Keep 2")
    ann.sees("You are offline.")
    line.down = False
    ann.page.clock.run_for(10_000)
    ann.is_connected()

    expect(ann.dice).to_have_count(6)
    ann.select("6")
    ann.tap("Keep 3 · roll 3")
    expect(bob.log.get_by_text("Ann keeps")).to_have_text(["Ann keeps 1, 4, 6."])


def test_a_page_that_has_to_queue_says_so_and_keeps_no_tap_for_later(server, person):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    start_game(server, ann, bob)
    sockets, sent = [], []

    def hold(socket):
        sockets.append(socket)
        socket.on_message(lambda text: sent.append(text))

    ann.page.route_web_socket("**/socket*", hold)
    ann.page.reload()
    ann.tap("Roll 6 dice")
    sockets[-1].send('{"type": "Queued"}')
    ann.sees("Reconnecting")
    ann.sees("You are offline.")
    assert len(sockets) == 1

    sockets[-1].send('{"type": "Heartbeat", "version": 0, "now": 0, "token": "t"}')
    ann.is_connected()
    assert sent == ['{"type":"Echo","token":"t"}']


def test_pages_come_back_by_themselves_after_the_server_is_killed(tmp_path, person):
    with Server(tmp_path) as server:
        ann, bob = person("Ann", base_url=server.url), person("Bob", base_url=server.url)
        gather(ann, bob)
        start_game(server, ann, bob)
        ann.play(server, "123456")
        ann.select("14")
        server.kill()
        ann.sees("Reconnecting")
        server.start()
        ann.is_connected()
        ann.tap("Keep 2 · roll 4")
        expect(bob.log).to_contain_text("Ann keeps 1, 4.")
        for player in ann, bob:
            player.page.close()
    # The browser reports each attempt that it made while the server was down.
    for player in ann, bob:
        player.forgive("WebSocket conn|net::ERR_")
