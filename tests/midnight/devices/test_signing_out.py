"""The list of devices, signing one out, and what covers them all: bans, Forget me and upkeep."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from websockets.exceptions import ConnectionClosed

from midnight.upkeep import backups
from tables.live import consumer, sign_outs
from tables.live.arrival import Arrival
from tables.live.consumer import SIGNED_OUT
from tables.models import Connection, Device, DeviceLink, Player
from tables.players import devices, user_agents
from tables.players.cookies import device_id
from tables.players.middleware import ANOTHER_PLAYER
from tests.midnight.devices.harness import ban, stored, who
from tests.support.client import PATIENCE
from tests.support.crowd import at_once
from tests.support.devices import (
    DEAD_LINK,
    another_device,
    fields,
    new_key,
    new_link,
    sign_out_the_other,
    use,
)

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)"
CHROME = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36"


def copy_of(browser):
    return replace(browser, cookies=dict(browser.cookies))


def is_signed_out(tab):
    tab.until(lambda: not tab.connected)
    return tab.socket.close_code == consumer.SIGNED_OUT


@pytest.mark.parametrize(
    ("header", "label"),
    [
        (f"{IPHONE} Version/17.0 Mobile/15E148 Safari/604.1", "iPhone · Safari"),
        (f"{IPHONE} CriOS/120.0.6099.119 Mobile/15E148 Safari/604.1", "iPhone · Chrome"),
        (f"{IPHONE} Mobile/15E148", "iPhone · In an app"),
        (f"{IPHONE} Mobile/15E148 Instagram 309.1.1.28.108", "iPhone · Instagram"),
        (
            f"{IPHONE.replace('iPhone;', 'iPad;')} Version/17.0 Mobile/15E148 Safari/604.1",
            "iPad · Safari",
        ),
        (f"Mozilla/5.0 (Linux; Android 14) {CHROME}", "Android · Chrome"),
        (f"Mozilla/5.0 (X11; CrOS x86_64 14541.0.0) {CHROME}", "Chromebook · Chrome"),
        (f"Mozilla/5.0 (Windows NT 10.0) {CHROME} Edg/120.0.0.0", "Windows · Edge"),
        ("Mozilla/5.0 (Macintosh; Intel Mac OS X 14.0; rv:121.0) Firefox/121.0", "Mac · Firefox"),
        (f"{MAC} AppleWebKit/605.1.15 (KHTML, like Gecko)", "Mac · In an app"),
        ("<script>", "A browser"),
    ],
)
def test_a_device_is_named_for_its_system_and_its_browser(rf, header, label):
    assert user_agents.label(rf.get("/", headers={"User-Agent": header})) == label


def test_a_player_sees_their_devices_and_when_each_was_used(crowd):
    (ann,) = crowd.table("Ann")
    laptop = another_device(crowd, ann.browser)
    Device.objects.update(seen_at=F("seen_at") - timedelta(days=3))
    assert "Last used" in ann.browser.get("/me/").text
    page = laptop.get("/me/").text + laptop.get("/me/data/").text
    for words in ("This one", "Playing now", "Devices2", "Recovery keyNone"):
        assert words in page
    assert "Used in the last day" in ann.browser.get("/me/").text


@pytest.mark.parametrize("first_goes", [True, False])
def test_signing_out_closes_its_sockets_at_once_and_no_others(site, crowd, first_goes):
    (ann,) = crowd.table("Ann")
    second = another_device(crowd, ann.browser).open(ann.code)
    goes, stays = (ann, second) if first_goes else (second, ann)
    elsewhere, stolen = goes.browser.start_table(), copy_of(goes.browser)
    assert sign_out_the_other(stays.browser).status == 302
    assert is_signed_out(goes)
    assert is_signed_out(elsewhere)
    stays.tap("SetPrivate")
    assert not site.state(elsewhere.code).seating.seats[0].connected

    with (
        stolen.socket(f"/t/{ann.code}/socket", stolen.url) as socket,
        pytest.raises(ConnectionClosed),
    ):
        socket.recv(PATIENCE)
    assert socket.close_code == consumer.SIGNED_OUT
    assert "Signed out" in copy_of(stolen).get(f"/signed-out?table={ann.code}").text
    copy_of(stolen).post(f"/t/{ann.code}/leave")
    copy_of(stolen).post("/me/")
    assert site.seated(ann.code) == ["Ann"]
    assert "We hold nothing" in stolen.get("/me/data/").text
    assert who(stolen) not in (None, who(stays.browser))


@pytest.mark.one_process
def test_a_process_that_is_not_told_closes_them_at_its_next_heartbeat(site, crowd, monkeypatch):
    async def lost(_):
        pass

    (ann,) = crowd.table("Ann")
    laptop = another_device(crowd, ann.browser)
    monkeypatch.setattr(sign_outs.subscribers, "tell", lost)
    sign_out_the_other(laptop)
    site.heartbeat()
    ann.until(lambda: not ann.connected)


@pytest.mark.one_process
def test_a_socket_that_opens_during_the_sign_out_is_refused(site, crowd, monkeypatch):
    (ann,) = crowd.table("Ann")
    site.hang_up(ann)
    player, device, read = who(ann.browser), device_id(ann.browser.cookies), Arrival.read

    def overtaken(arrival, since):
        devices.sign_out(player, device)
        return read(arrival, since)

    monkeypatch.setattr(Arrival, "read", overtaken)
    socket = ann.browser.socket(f"/t/{ann.code}/socket", site.url)
    with socket as opened, pytest.raises(ConnectionClosed):
        opened.recv(PATIENCE)
    assert opened.close_code == SIGNED_OUT
    site.daphne.until_serving(0)
    assert not Connection.objects.exists()


def test_signing_out_voids_a_link_that_the_device_may_have_made(crowd):
    ann = crowd.person("Ann")
    link, _ = new_link(another_device(crowd, ann))
    sign_out_the_other(ann)
    assert DEAD_LINK in use(crowd.person(""), link)


def test_a_device_that_replaced_the_key_cannot_come_back_by_it(crowd):
    ann = crowd.person("Ann")
    new_key(ann)
    thief = another_device(crowd, ann)
    key = new_key(thief)
    assert "Your recovery key stops working too" in ann.get("/me/devices/").text
    after = ann.get(sign_out_the_other(ann).headers["Location"])
    assert "Make a new recovery key" in after.text
    assert DEAD_LINK in use(thief, key)
    assert use(crowd.person(""), new_key(ann)) is None


def test_a_device_takes_with_it_those_that_it_may_have_added_and_no_others(crowd):
    ann = crowd.person("Ann")
    by_an_earlier_key = crowd.person("")
    key = new_key(ann)
    assert use(by_an_earlier_key, key) is None
    borrowed = another_device(crowd, ann)
    handle = ann.get("/me/devices/").html.field("device")
    laptop, by_its_link = another_device(crowd, ann), another_device(crowd, borrowed)
    at_second_hand, by_the_key = another_device(crowd, by_its_link), crowd.person("")
    assert use(by_the_key, key) is None
    assert "it may have added them" in ann.get("/me/devices/").text
    assert ann.post("/me/devices/sign-out", device=handle).status == 302
    assert {who(it) for it in (borrowed, by_its_link, at_second_hand, by_the_key)} == {None}
    assert who(laptop) == who(by_an_earlier_key) == who(ann) is not None


@pytest.mark.parametrize("reloaded_a_tab", [False, True])
@pytest.mark.parametrize("path", ["/me/", "/me/recovery-key/", "/me/devices/"])
def test_a_signed_out_devices_open_page_does_nothing_and_says_so(site, crowd, path, reloaded_a_tab):
    ann = crowd.person("Ann")
    laptop = another_device(crowd, ann)
    new_key(ann)
    left_open = fields(laptop.get(path))
    sign_out_the_other(ann)
    if reloaded_a_tab:
        laptop.get("/")
    before = stored(site)
    response = laptop.post(path, **left_open)
    assert (response.status, ANOTHER_PLAYER in response.text) == (409, True)
    assert stored(site) == before


def test_only_another_device_of_your_own_can_be_signed_out(crowd):
    ann, mal = crowd.person("Ann"), crowd.person("Mal")
    laptop = another_device(crowd, ann)
    form = {"device": fields(ann.get("/me/devices/"))["device"]}
    for sender in (mal, laptop):
        assert "not one of your other devices" in sender.post("/me/devices/sign-out", **form).text
    assert who(laptop) == who(ann)


def test_two_that_sign_each_other_out_at_once_leave_one(crowd):
    ann = crowd.person("Ann")
    both = ann, another_device(crowd, ann)
    player, forms = who(ann), [(one, fields(one.get("/me/devices/"))) for one in both]
    at_once(*(lambda it=it: it[0].post("/me/devices/sign-out", **it[1]) for it in forms))
    assert devices.of(player).count() == 1


@pytest.mark.one_process
def test_a_move_does_not_ask_whose_device_it_is(crowd, monkeypatch):
    ann, _ = crowd.game("Ann Bob")
    second = another_device(crowd, ann.browser).open(ann.code)
    monkeypatch.delattr(devices, "Device")
    crowd.hand(second, "146666")
    ann.sees("You score 24")


def test_a_ban_covers_every_device_and_there_is_no_way_out_of_it(site, crowd):
    ann, mal = crowd.table("Ann Mal")
    both = mal.browser, another_device(crowd, mal.browser)
    ban(mal.browser)
    assert "has banned you" in sign_out_the_other(both[0]).text
    assert both[1].post("/me/").status == 302
    call_command("prune", "--tables", "0")
    assert [device.label for device in Device.objects.all()] == ["", ""]
    for browser in both:
        assert "has banned you" in browser.knock(ann.code)
    call_command("audit")


def test_forget_me_covers_every_device(site, crowd):
    _, ann = crowd.table("Bob Annabel")
    player, laptop = who(ann.browser), another_device(crowd, ann.browser)
    tablet = another_device(crowd, laptop)
    secrets = new_key(laptop), new_link(laptop)[0]
    assert laptop.post("/me/").status == 302
    assert is_signed_out(ann)
    assert "Signed out" in ann.browser.get(f"/signed-out?table={ann.code}").text
    assert tablet.get(f"/signed-out?table={ann.code}").headers["Location"] == f"/t/{ann.code}"
    for browser in (ann.browser, laptop, tablet):
        assert "We hold nothing" in browser.get("/me/data/").text
    assert len({who(browser) for browser in (ann.browser, laptop, tablet)}) == 3
    assert list(Device.objects.values_list("player", "label")) == [("", "")]
    assert stored(site)[-2:] == [[], []]
    assert not Player.objects.filter(id=player).exists()
    assert all(DEAD_LINK in use(crowd.person(""), secret) for secret in secrets)


@pytest.mark.parametrize("was_signed_out", [False, True])
def test_the_first_browser_does_not_become_a_forgotten_player_again(crowd, was_signed_out):
    ann, _, _ = crowd.between_rounds("Ann Bob Cy")
    laptop = another_device(crowd, ann.browser)
    if was_signed_out:
        sign_out_the_other(laptop)
    assert laptop.post("/me/").status == 302
    assert ann.browser.get(f"/t/{ann.code}/night/1/").status == 403


def test_prune_takes_leftovers_but_keeps_a_first_cookie_signed_out(crowd):
    ann = crowd.person("Ann")
    laptop = another_device(crowd, ann)
    sign_out_the_other(laptop)
    another_device(crowd, laptop)
    sign_out_the_other(laptop)
    new_link(laptop)
    DeviceLink.objects.update(expires_at=F("expires_at") - timedelta(minutes=5))
    call_command("prune", "--tables", "0")
    assert (Device.objects.count(), DeviceLink.objects.count(), who(ann)) == (2, 0, None)


def test_a_player_is_idle_only_when_all_their_devices_are(crowd):
    ann, long_ago = crowd.person("Ann"), F("seen_at") - timedelta(days=401)
    another_device(crowd, ann)
    Player.objects.update(seen_at=long_ago, visited_at=long_ago)
    call_command("prune")
    assert Player.objects.exists()
    Device.objects.update(seen_at=long_ago)
    call_command("prune")
    assert not any(model.objects.exists() for model in (Player, Device))


def test_the_audit_finds_a_device_of_nobodys_or_of_two_players(crowd, capsys):
    ann = crowd.person("Ann")
    laptop = another_device(crowd, ann)
    call_command("audit")
    Device.objects.create(id="0" * 32, player="1" * 32, label="Mac")
    Player.objects.create(id=device_id(laptop.cookies), name="Other", colour="sky")
    with pytest.raises(CommandError, match="2 faults"):
        call_command("audit")
    assert "its player does not exist" in capsys.readouterr().out


def test_a_backup_holds_devices_and_keys(crowd, tmp_path):
    new_key(another_device(crowd, crowd.person("Ann")))
    backups.back_up(tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        for table, count in {"tables_device": 2, "tables_recoverykey": 1}.items():
            assert copy.execute(f"SELECT count(*) FROM {table}").fetchone() == (count,)


def test_devices_of_one_kind_are_numbered_alike_on_each_of_them(crowd):
    first = crowd.person("Ann")
    second, third = another_device(crowd, first), another_device(crowd, first)
    offered = [
        {it for it in browser.get("/me/devices/").html.values("aria-label") if "Sign out" in it}
        for browser in (first, second, third)
    ]
    names = {"Sign out A browser", "Sign out A browser (2)", "Sign out A browser (3)"}
    assert offered == [names - {own} for own in sorted(names)]
