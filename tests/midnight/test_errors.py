"""Error pages, the content security policy, and input that no form of ours would send."""

from urllib.parse import urlencode

import pytest
from django.db import connection

from tables.models import Table

ODD_PATHS = [
    *("/%00", "/%ff%fe", "/%ed%a0%80", "/%", "//", "/%0d%0a", "/" + "a" * 8000, "/find", "/t/"),
    *("/t/%00", "/t/AAA%00AAA", "/t/%ff", "/t/%2F", "/t/..", "/t/" + "%EF%B7%BA" * 800),
    *("/t/%C3%9F%C3%9F%C3%9F", "/t/AAAAAA/socket", "/?%00=%ff", "/find/?" + "a&" * 2000),
    *("/static/", "/static/%00", "/static/%ff", "/static/../manage.py", "/static/" + "a" * 5000),
]
ODD_FORMS = [
    *(b"name=&&==", b"name", b"name=%00&code=%00", b"name=%ED%A0%80%00", b"name=\xff\x00\xfe"),
    *(b"name=" + b"a" * 60_000, b"name=" + b"%CC%81" * 10_000, b"name=" + b"a" * 2_000_000),
    b"a=1&" * 2000,
]
ODD_HOME_FORMS = [
    *(b"name=Zed&go=%00", b"name=Zed&go=snap", b"name=Zed&go=join", b"name=Zed&code=%00%ff"),
    *(b"name=Zed&code=" + b"/t/" * 20_000, b"name=Zed&code=/t/%25ff%25ED%25A0%2580"),
]


def multipart(value, more=b""):
    head = b'--x\r\nContent-Disposition: form-data; name="name"' + more
    return head + b"\r\n\r\n" + value + b"\r\n--x--\r\n"


ODD_ENCODINGS = [
    ("application/json", b'{"name": "Zed"}'),
    ("", b"name=Zed"),
    ("multipart/form-data", b"name=Zed"),
    ("multipart/form-data; boundary=x", b"--x\r\nnonsense"),
    ("multipart/form-data; boundary=x", multipart(b"Zed", b'; filename="name.txt"')),
    ("multipart/form-data; boundary=x", multipart(b"", b"; filename*=nope''%41")),
    ("multipart/form-data; boundary=x; charset=utf-7", multipart(b"+2AA-" + b"a" * 30)),
    ("multipart/form-data; boundary=x; charset=hex", multipart(b"a" * 30)),
    ("multipart/form-data; boundary=x; charset=idna", multipart(b"a" * 30)),
]


def assert_strict_policy(response):
    policy = dict(
        directive.strip().split(" ", 1)
        for directive in response.headers["Content-Security-Policy"].split(";")
    )
    assert policy["default-src"] == policy["form-action"] == "'self'"
    assert policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert set(policy.values()) == {"'self'", "'none'"}
    assert response.headers["X-Content-Type-Options"] == "nosniff"


def assert_designed(response, status, title):
    assert response.status == status
    assert title in response.text
    assert "/" in response.html.values("href")
    assert "Traceback" not in response.source
    assert_strict_policy(response)


def test_every_page_has_a_strict_policy_and_needs_nothing_inline(crowd):
    ann, _ = crowd.game("Ann Bob")
    for path in ("/", "/find/", f"/t/{ann.code}", "/t/AAAAAA"):
        page = ann.browser.get(path)
        assert_strict_policy(page)
        for tag, attributes in page.html.elements:
            assert tag != "style"
            is_code = tag == "script" and attributes.get("type") != "application/json"
            assert not is_code or attributes["src"].startswith("/static/")
            assert not [name for name in attributes if name == "style" or name.startswith("on")]


def test_a_form_that_is_too_long_gets_a_designed_400(site, crowd):
    assert_designed(crowd.person("Ann").post("/", name="a" * 100_000), 400, "did not make sense")


def test_a_form_without_its_token_gets_a_designed_403(crowd):
    assert_designed(crowd.person("Ann").request("POST", "/"), 403, "That form has gone stale")


def test_a_form_without_cookies_is_told_so_and_another_sites_is_not(crowd, warnings):
    ann = crowd.person("Ann")
    headers = ann.form_headers()
    ann.cookies.clear()
    foreign = ann.request("POST", "/", "name=Ann", headers | {"Origin": "http://elsewhere.test"})
    assert_designed(foreign, 403, "That form has gone stale")
    assert warnings() == []
    refused = ann.request("POST", "/", "name=Ann", headers)
    assert_designed(refused, 403, "Your browser sent no cookies")
    assert refused.headers["X-Refusal"] in refused.text
    assert "blocks cookies" in warnings()[0]


def test_a_socket_that_has_lost_its_upgrade_gets_a_426_and_one_line_in_the_log(crowd, warnings):
    for path in (
        "/t/AAAAAA/socket?version=1",
        "/t/AAAAAA/tv/socket",
        "/t/AAAAAA/BBBBBBBBBB/tv/socket",
    ):
        response = crowd.person("Ann").get(path)
        assert_designed(response, 426, "A proxy is probably blocking WebSockets")
        assert response.headers["X-Refusal"] in response.text
    (line,) = warnings()
    assert "Upgrade" in line


@pytest.mark.parametrize("path", ["/nowhere", "/static/nothing.css"])
def test_an_unknown_address_gets_a_designed_404(crowd, path):
    assert_designed(crowd.person("Ann").get(path), 404, "No dice")


def test_a_fault_of_ours_gets_a_designed_500_and_is_logged(site, crowd, monkeypatch):
    monkeypatch.setattr("midnight.home.people_playing", lambda: 1 / 0)
    response = crowd.person("Ann").get("/")
    assert_designed(response, 500, "We dropped the dice")
    assert "ZeroDivision" not in response.source
    assert "ZeroDivision" in site.complaints()


def test_a_broken_table_says_so_and_is_named_in_the_log(site, crowd):
    (ann,) = crowd.table("Ann")
    site.hang_up(ann)
    Table.objects.update(snapshot="{")
    response = ann.browser.get(f"/t/{ann.code}")
    assert_designed(response, 503, "This table is out of order")
    assert "truncated" not in response.source
    complaints = site.complaints()
    assert f"/t/{ann.code}" in complaints
    assert "truncated" in complaints


@pytest.mark.postgresql
def test_a_nul_is_never_taken_for_a_fault_of_ours(site, crowd):
    (ann,) = crowd.table("Ann")
    before, browser, table = site.stored(), ann.browser, f"/t/{ann.code}"
    for path in ("/t/%00/dice/1.json", "/t/%00/night/", "/t/%00/tv", "/admin/%00/"):
        assert_designed(browser.get(path), 404, "No dice")
    fields = dict.fromkeys(("name", "code", "q", "colour", "username", "password"), "a\0")
    for path in ("/", "/find/", "/colour", "/admin/login/", f"{table}/join", "/name"):
        assert browser.get(f"{path}?{urlencode(fields)}").status < 500
        assert browser.post(path, **fields).status < 500
    assert browser.get("/admin/login/", {"Cookie": r'sessionid="abcdefgh\000"'}).status == 200
    assert site.stored() == before


@pytest.mark.postgresql
def test_a_nul_that_a_view_hands_to_the_database_gets_a_400(crowd, monkeypatch):
    look_up = Table.objects.filter(code="\0").first
    monkeypatch.setattr("midnight.home.people_playing", look_up)
    expected = 400 if connection.vendor == "postgresql" else 200
    assert crowd.person("Ann").get("/?code=%00").status == expected


def test_no_odd_address_gets_a_500(site, crowd):
    ann = crowd.person("Ann")
    statuses = {path[:40]: ann.get(path).status for path in ODD_PATHS}
    assert {path: status for path, status in statuses.items() if status >= 500} == {}
    assert statuses["/static/../manage.py"] == 404
    assert not any(site.stored())


@pytest.mark.parametrize("host", ["", "a b", "é", "[", "a" * 4000, "a:" + "1" * 4000])
def test_an_odd_host_header_gets_a_400(site, crowd, host):
    (ann,) = crowd.table("Ann")
    assert_designed(ann.browser.get(f"/t/{ann.code}", {"Host": host}), 400, "did not make sense")


def test_no_odd_form_gets_a_500_or_changes_anything(site, crowd):
    (ann,) = crowd.table("Ann")
    before, headers = site.stored(), ann.browser.form_headers()
    forms = [(headers["Content-Type"], body) for body in ODD_FORMS] + ODD_ENCODINGS
    paths = ("/", f"/t/{ann.code}/join", "/name")
    posts = [(path, *form) for path in paths for form in forms]
    # The home page takes a form without a name to mean the name that the player has.
    posts += [(path, headers["Content-Type"], body) for path in paths[1:] for body in (b"", b"&=")]
    posts += [("/", headers["Content-Type"], body) for body in ODD_HOME_FORMS]
    failures = []
    for path, kind, body in posts:
        response = ann.browser.request("POST", path, body, headers | {"Content-Type": kind})
        expected = (415,) if (kind, body) in ODD_ENCODINGS else (200, 400)
        if response.status not in expected or not response.text or site.stored() != before:
            failures.append((path, kind, body[:70], response.status))
            before = site.stored()
    assert not failures, "\n".join(map(str, failures))


@pytest.mark.parametrize(("kind", "body"), [ODD_ENCODINGS[0], ODD_ENCODINGS[4]])
def test_json_or_a_file_gets_a_415_that_says_what_to_send(crowd, kind, body):
    response = crowd.person("Ann").request("POST", "/", body, {"Content-Type": kind})
    assert_designed(response, 415, "Send a form as application/x-www-form-urlencoded")


@pytest.mark.parametrize(
    "label", ["charset=UTF-8", "charset=utf-16", "charset=hex", "charset*=x''%41"]
)
def test_a_form_is_read_as_utf_8_whatever_it_is_labelled(crowd, label):
    (ann,) = crowd.table("Ann")
    headers = ann.browser.form_headers()
    headers["Content-Type"] += f"; {label}"
    assert ann.browser.request("POST", "/name", "name=Zo%C3%AB", headers).status == 200
    ann.sees("Zoë")


def test_a_content_type_on_a_request_with_no_body_is_ignored(crowd):
    assert crowd.person("Ann").get("/", {"Content-Type": "application/json"}).status == 200


@pytest.mark.parametrize("method", ["PUT", "DELETE", "PATCH", "OPTIONS", "TRACE"])
def test_other_methods_are_not_allowed(site, crowd, method):
    (ann,) = crowd.table("Ann")
    before = site.stored()
    for path in ("/", "/find/", f"/t/{ann.code}", f"/t/{ann.code}/leave"):
        assert ann.browser.request(method, path, "", ann.browser.form_headers()).status == 405
    assert site.stored() == before
