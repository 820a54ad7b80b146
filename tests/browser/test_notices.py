"""Notices in a whole Chromium, since the headless shell has none, and the switch's sentences."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PARTY_HOST, PATIENCE
from tests.browser.players import PHONE, Player
from tests.support import clubs
from tests.support.crowd import Crowd
from tests.support.push import PushService
from tests.support.server import Server
from tests.support.services import eventually

# The one step that needs a real push service. The browser's keys come from the stand-in instead.
SUBSCRIBING = """
const mine = (stored) => stored && {
  ...stored, toJSON: () => stored, unsubscribe: async () => localStorage.removeItem("subscription"),
};
PushManager.prototype.getSubscription = async () =>
  mine(JSON.parse(localStorage.getItem("subscription")));
PushManager.prototype.subscribe = async function ({ applicationServerKey }) {
  const { endpoint, ...keys } = await subscribeWith(applicationServerKey);
  localStorage.setItem("subscription", JSON.stringify({ endpoint, keys }));
  return this.getSubscription();
};
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, tag }) => [title, tag])"""
TAP = """async () => {
    const [notification] = await registration.getNotifications();
    // A browser opens a window only for a real tap.
    const opened = new Promise((resolve) => { clients.openWindow = resolve; });
    const tap = new NotificationEvent("notificationclick", { notification });
    tap.waitUntil = () => {};
    dispatchEvent(tap);
    return opened;
}"""


def switch(player):
    return player.page.get_by_role("switch", name="Notices")


def set_hidden(player, hidden):
    player.page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


@pytest.fixture
def whole_chromium(browser, needs):
    nowhere = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    whole = browser.browser_type.launch(
        executable_path=needs("chromium"), args=[nowhere, "--no-proxy-server"]
    )
    yield whole
    whole.close()


def test_a_notice_goes_from_the_switch_to_the_real_service_worker(whole_chromium, tmp_path):
    with (
        PushService() as push,
        Server(tmp_path, PUSH_SERVICE=push.url) as server,
        Crowd(server) as crowd,
    ):
        context = whole_chromium.new_context(
            viewport=PHONE, base_url=server.url, permissions=["notifications"]
        )
        context.set_default_timeout(PATIENCE)
        context.expose_function("subscribeWith", lambda key: push.new_receiver("Bob", key).fields)
        context.add_init_script(SUBSCRIBING)
        bob, (club, ann) = Player(context, "Bob"), clubs.gather(crowd, "Ann")
        devtools, workers = context.new_cdp_session(bob.page), []
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda it: workers.extend(it["registrations"]),
        )
        devtools.send("ServiceWorker.enable")

        def deliver(content, *expected):
            address = {"origin": server.url, "registrationId": workers[-1]["registrationId"]}
            devtools.send(
                "ServiceWorker.deliverPushMessage", address | {"data": json.dumps(content)}
            )
            eventually(lambda: sorted(bob.page.evaluate(SHOWN)) == list(expected))

        def next_message():
            eventually(lambda: push.received)
            return push.received.pop().content

        bob.page.goto(club)
        bob.tap("Join")
        switch(bob).click()
        expect(switch(bob)).to_be_checked()
        table = clubs.sit(ann, club)
        path = f"/t/{table.code}"
        deliver(opened := next_message(), ["The Night Owls", path])
        assert context.service_workers[0].evaluate(TAP) == path

        bob.tap("Sit down")
        bob.is_at_a_table()
        server.sql("UPDATE tables_sentnotice SET sent_at = '2020-01-01'")
        set_hidden(bob, True)
        deliver(opened, ["The Night Owls", path])
        deliver(next_message(), ["Are you ready?", path])
        expired = opened | {"path": "/t/AAAAAA", "until": 0}
        deliver(expired, ["Are you ready?", path], ["The Night Owls", "/t/AAAAAA"])
        set_hidden(bob, False)
        eventually(lambda: bob.page.evaluate(SHOWN) == [])

        bob.tap("Menu")
        expect(switch(bob)).to_be_checked()
        switch(bob).click()
        expect(switch(bob)).not_to_be_checked()
        assert (server.sql("SELECT 1 FROM tables_subscription"), bob.errors) == ([], [])


@pytest.mark.parametrize(
    ("host", "script", "words"),
    [
        (PARTY_HOST, "", "an address that begins with https"),
        ("127.0.0.1", "delete window.PushManager; navigator.standalone = false", "Home Screen"),
        ("127.0.0.1", "delete window.PushManager", "This browser cannot show notices"),
        ("127.0.0.1", "Notification.requestPermission = async () => 'denied'", "is blocking"),
    ],
)
def test_where_notices_cannot_work_the_switch_says_what_would(server, person, host, script, words):
    ann = person("Ann", base_url=server.url.replace("127.0.0.1", host))
    ann.context.add_init_script(script)
    ann.open("Start a table")
    ann.tap("Menu")
    switch(ann).click(force=True)
    expect(ann.page.get_by_text(words)).to_be_visible()
    expect(switch(ann)).not_to_be_checked()
