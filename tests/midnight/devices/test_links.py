"""Use another device: who gets in by a link or a code, and who does not."""

from dataclasses import replace
from datetime import timedelta
from urllib.parse import quote, urlencode, urlsplit

import pytest
from django.db.models import F
from redis import RedisError

from midnight.environment import LIMITS
from tables.circuit_breaker import CircuitBreaker
from tables.models import Device, DeviceLink, Player
from tables.players import limits
from tables.players.cookies import COOKIE
from tests.midnight.devices.harness import ban, stored, who
from tests.support.cookies import player_id
from tests.support.crowd import at_once
from tests.support.devices import (
    DEAD_LINK,
    WRONG_CODE,
    another_device,
    fields,
    look,
    new_key,
    new_link,
    use,
)

BOTH = pytest.mark.parametrize(
    ("kind", "refusal"), [(0, DEAD_LINK), (1, WRONG_CODE)], ids=["link", "code"]
)


@pytest.fixture
def ann(crowd):
    browser = crowd.person("Ann")
    browser.post("/name", name="Ann")
    return browser


def test_a_released_cookie_is_the_same_player_with_nothing_to_do(crowd):
    ann = crowd.person("")
    ann.cookies[COOKIE] = "a" * 48
    Player.objects.create(id=player_id(ann.cookies), name="Old Ann", colour="sky")
    assert ann.get("/").html.field("name") == "Old Ann"
    assert not Device.objects.exists()
    another_device(crowd, ann)
    assert (ann.get("/").html.field("name"), ann.cookies[COOKIE]) == ("Old Ann", "a" * 48)


def test_every_device_shows_and_drives_the_same_seat_and_has_its_hands(site, crowd):
    ann, _ = crowd.game("Ann Bob")
    crowd.roll(ann, "146666")
    laptop = another_device(crowd, ann.browser)
    second = laptop.open(ann.code)
    second.tap("Keep", faces=second.dice)
    ann.sees("You score 24")
    assert site.seated(ann.code) == ["Ann", "Bob"]
    assert f"/t/{ann.code}" in laptop.get("/").html.values("href")
    assert "Hands1" in laptop.get("/me/data/").text
    assert Player.objects.count() == 2


def test_every_device_has_the_same_wallet(site, crowd):
    ann = crowd.person("Ann").start_table("dealer")
    site.script("146666")
    ann.send(ann.offers("Roll", "Deal", "Bet"))
    laptop = another_device(crowd, ann.browser)
    assert laptop.get("/wallet/").text == ann.browser.get("/wallet/").text
    assert laptop.start_table("dealer").code == ann.code


def test_a_stranger_can_add_a_device_before_playing(crowd):
    phone = crowd.person("")
    name = phone.get("/").html.field("name")
    assert another_device(crowd, phone).get("/").html.field("name") == name


def test_the_page_shows_a_link_its_qr_code_and_a_short_code(ann):
    page = ann.post("/me/devices/")
    for words in ("Scan to be Ann", "QR code of the device link", "Device link", "5 minutes"):
        assert words in page.text
    assert "no-store" in page.headers["Cache-Control"]


def test_at_a_party_the_link_leads_to_the_address_that_guests_use(ann, settings):
    settings.LAN_ORIGIN = "http://party.test:8000"
    assert new_link(ann)[0].startswith("http://party.test:8000/link#")


@BOTH
def test_each_works_once(crowd, ann, kind, refusal):
    pair, first, second = new_link(ann), crowd.person(""), crowd.person("")
    assert use(first, pair[kind]) is None
    assert refusal in use(second, pair[kind])
    assert use(second, pair[1 - kind])
    assert who(first) == who(ann) != who(second)


@BOTH
def test_each_works_for_five_minutes(crowd, ann, kind, refusal):
    secret, late = new_link(ann)[kind], crowd.person("")
    DeviceLink.objects.update(expires_at=F("expires_at") - timedelta(minutes=4, seconds=30))
    form = fields(look(late, secret))
    DeviceLink.objects.update(expires_at=F("expires_at") - timedelta(seconds=30))
    assert refusal in late.post("/link", **form).text
    assert who(late) != who(ann)


@BOTH
def test_a_new_one_replaces_the_last(crowd, ann, kind, refusal):
    old, new = new_link(ann), new_link(ann)
    assert refusal in use(crowd.person(""), old[kind])
    assert use(crowd.person(""), new[kind]) is None


@BOTH
def test_a_mistyped_one_changes_nothing(site, crowd, ann, kind, refusal):
    secret, before = new_link(ann)[kind], stored(site)
    assert refusal in use(crowd.person(""), secret[:-1] + ("A" if secret[-1] != "A" else "C"))
    assert stored(site) == before


@pytest.mark.parametrize("typed", ["", "K7M 4XP", "é" * 8, "\0" * 8, "<b>hi</b>", "#", "/link"])
def test_what_is_no_code_is_told_what_one_looks_like(crowd, typed):
    assert "A device code is 8 letters and digits" in use(crowd.person(""), typed)


def test_a_code_is_read_however_it_is_typed(crowd, ann):
    assert use(crowd.person(""), f" {new_link(ann)[1].lower().replace(' ', '-')}\n") is None


def test_neither_a_preview_nor_opening_the_link_changes_anything(site, crowd, ann):
    (link, _), before, visitor = new_link(ann), stored(site), crowd.person("")
    for method in ("GET", "HEAD"):
        assert "Ann" not in visitor.request(method, urlsplit(link).path).source
    assert "Continue as Ann" in look(visitor, link).text
    assert stored(site) == before
    assert use(visitor, link) is None


def test_your_own_link_is_not_used_up_by_you(crowd, ann):
    link, _ = new_link(ann)
    assert "That is you on this device already" in use(ann, link)
    assert use(crowd.person(""), link) is None


@BOTH
def test_of_several_browsers_at_once_only_one_gets_in(crowd, ann, kind, refusal):
    secret, rivals = new_link(ann)[kind], [crowd.person("") for _ in range(4)]
    forms = [(rival, fields(look(rival, secret))) for rival in rivals]
    answers = at_once(*(lambda it=it: it[0].post("/link", **it[1]) for it in forms))
    assert sorted(answer.status for answer in answers) == [200, 200, 200, 302]
    assert [who(rival) for rival in rivals].count(who(ann)) == 1


@pytest.mark.parametrize("has_played", [False, True])
def test_a_double_tap_adds_one_device_whichever_answer_arrives(crowd, ann, has_played):
    laptop = crowd.person("")
    if has_played:
        laptop.post("/name", name="Old")
    form = fields(look(laptop, new_link(ann)[0]))
    taps = [replace(laptop, cookies=dict(laptop.cookies)) for _ in range(3)]
    at_once(*(lambda tap=tap: tap.post("/link", **form) for tap in taps[:2]))
    taps[2].post("/link", **form)
    assert {who(tap) for tap in taps} == {who(ann)}
    assert Device.objects.filter(player=who(ann)).count() == 2


@pytest.mark.parametrize("make", [lambda ann: new_link(ann)[0], new_key], ids=["link", "key"])
def test_a_second_tap_that_carries_the_new_cookie_goes_home_too(crowd, ann, make):
    laptop = crowd.person("")
    form = fields(look(laptop, make(ann)))
    assert [laptop.post("/link", **form).headers.get("Location") for _ in range(2)] == ["/", "/"]
    assert who(laptop) == who(ann)


def test_a_copy_of_the_cookie_from_before_gains_nothing(crowd, ann):
    laptop, (link, _) = crowd.person(""), new_link(ann)
    laptop.get("/")
    copy = replace(laptop, cookies=dict(laptop.cookies))
    assert use(laptop, link) is None
    Device.objects.update(created_at=F("created_at") - timedelta(minutes=1))
    assert DEAD_LINK in use(copy, link)
    assert who(copy) != who(ann)


def test_a_browser_with_a_past_is_told_what_it_leaves_and_nothing_is_merged(site, crowd, ann):
    ben, _ = crowd.between_rounds("Ben Cy")
    was, page = who(ben.browser), look(ben.browser, new_link(ann)[0])
    for words in ("Here you are Ben", "Your seat at 1 table", "1 hand played", "no way back"):
        assert words in page.text
    assert ben.browser.post("/link", **fields(page)).status == 302
    ben.until(lambda: not ben.connected)
    assert "Hands0" in ben.browser.get("/me/data/").text
    assert f"/t/{ben.code}" not in ben.browser.get("/").html.values("href")
    assert Player.objects.get(id=was).hands.count() == 1
    assert site.seated(ben.code) == ["Ben", "Cy"]


def test_a_page_left_open_does_not_skip_the_telling(crowd, ann):
    ben = crowd.person("Ben")
    form = fields(look(ben, new_link(ann)[0]))
    ben.start_table()
    assert "would leave behind" in ben.post("/link", **form).text
    assert who(ben) != who(ann)


def test_a_device_that_moves_on_leaves_its_old_player_to_the_others(crowd, ann):
    ben = crowd.person("Ben")
    laptop = another_device(crowd, ben)
    link, _ = new_link(ann)
    assert "still lead to all that" in look(ben, link).text
    assert use(ben, link) is None
    assert Device.objects.filter(player=who(laptop)).count() == 1


@pytest.mark.parametrize(
    "path", ["/link", "/me/devices/", "/me/devices/sign-out", "/me/recovery-key/"]
)
def test_a_form_from_another_site_changes_nothing(site, crowd, ann, path):
    another_device(crowd, ann)
    ben = crowd.person("Ben")
    form = fields(look(ann, new_link(ben)[0])) | fields(ann.get("/me/devices/"))
    del form["csrfmiddlewaretoken"]
    before, was = stored(site), who(ann)
    for bad in ({"Origin": "http://elsewhere.test"}, {"X-CSRFToken": ""}):
        assert ann.request("POST", path, urlencode(form), ann.form_headers() | bad).status == 403
    assert (stored(site), who(ann)) == (before, was)


def test_secrets_are_stored_only_as_hashes_and_are_in_no_address(site, crowd, ann, caplog):
    caplog.set_level("INFO")
    laptop, (link, code), key = another_device(crowd, ann), new_link(ann), new_key(ann)
    secrets = [urlsplit(link).fragment, key, code.replace(" ", "")]
    pages = [look(laptop, secret) for secret in secrets] + [
        ann.get("/me/"),
        ann.get("/me/devices/"),
    ]
    assert urlsplit(link)[2:4] == ("/link", "")
    everything = repr(stored(site)) + caplog.text + "".join(page.source for page in pages)
    assert [it for it in (*secrets, code, laptop.cookies[COOKIE]) if it in everything] == []
    assert all(who(ann) not in page.source for page in pages)
    for row in DeviceLink.objects.all():
        assert "Copy the whole of it" in use(crowd.person(""), row.secret)
        assert DEAD_LINK in use(crowd.person(""), row.secret[:32])


def test_a_banned_browser_cannot_become_another_player(crowd, ann):
    mal, (link, _) = crowd.person("Mal"), new_link(ann)
    mal.post("/name", name="Mal")
    form = fields(look(mal, link))
    ban(mal)
    assert "has banned you" in mal.post("/link", **form).text
    assert "has banned you" in use(mal, new_key(ann))
    assert use(crowd.person(""), link) is None


def test_a_banned_player_adds_no_device(crowd, ann):
    link, _ = new_link(ann)
    ban(ann)
    assert "That player is banned" in use(crowd.person(""), link)
    assert "has banned you" in ann.post("/me/devices/").text


def test_the_page_that_shows_a_link_learns_what_became_of_it(crowd, ann):
    (status,) = ann.post("/me/devices/").html.values("hx-get")
    assert ann.get(status).status == 204
    DeviceLink.objects.update(expires_at=F("expires_at") - timedelta(minutes=5))
    assert "has run out" in ann.get(status).text
    another_device(crowd, ann)
    assert "used or replaced" in ann.get(status).text


def test_a_player_has_twenty_devices_and_a_recovery_key_makes_room(crowd, ann):
    key = new_key(ann)
    Device.objects.bulk_create(Device(f"{n}", who(ann), "Mac") for n in range(18))
    last = another_device(crowd, ann)
    assert "A player can have 20 devices. Sign one out first." in last.post("/me/devices/").text
    assert use(crowd.person(""), key) is None
    assert Device.objects.filter(player=who(last)).count() == 20
    assert who(ann) is None


@pytest.mark.one_process
@pytest.mark.parametrize(
    ("limit", "counted", "refusal"),
    [
        ("wrong_device_codes_an_hour", "127.0.0.1", "Too many wrong codes"),
        ("all_wrong_device_codes_an_hour", "*", "Codes cannot be checked just now"),
    ],
)
def test_guessing_stops_codes_and_not_links(crowd, ann, limit, counted, refusal):
    (link, code), guesser = new_link(ann), crowd.person("")
    for _ in range(LIMITS[limit] - 1):
        limits.spend(limit, counted)
    assert "Continue as Ann" in look(guesser, code).text
    assert WRONG_CODE in use(guesser, "0000 0000")
    assert refusal in use(guesser, code)
    assert use(guesser, link) is None


@pytest.mark.one_process
def test_no_code_is_taken_while_guesses_cannot_be_counted(site, crowd, ann, monkeypatch):
    def down():
        raise RedisError("it does not answer")

    link, code = new_link(ann)
    monkeypatch.setattr(limits, "counts", down)
    monkeypatch.setattr(limits, "_redis", CircuitBreaker(RedisError))
    assert "Codes cannot be checked just now" in use(crowd.person(""), code)
    assert use(crowd.person(""), link) is None
    assert "Redis" in site.complaints()


@pytest.mark.parametrize(
    "mangle", [quote, lambda link: f"{link[:-9]}\n{link[-9:]}", "({}).".format]
)
def test_a_link_that_an_app_has_mangled_still_works_when_pasted(crowd, ann, mangle):
    assert use(crowd.person(""), mangle(new_link(ann)[0])) is None


def test_a_link_that_was_cut_short_is_not_said_to_be_dead(crowd, ann):
    link, _ = new_link(ann)
    for lost in range(1, 9):
        assert "has a part missing" in use(crowd.person(""), link[:-lost])
