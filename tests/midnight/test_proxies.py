"""Which proxies are believed, and what a form is told when one is not."""

import pytest

from midnight import proxies
from midnight.headers import head_of

LOCAL, REMOTE, VISITOR, FORGED = "127.0.0.1", "10.0.0.9", "198.51.100.7", "203.0.113.66"


@pytest.mark.parametrize(
    ("count", "peer", "forwarded", "address", "is_https"),
    [
        (None, LOCAL, [VISITOR], VISITOR, True),
        (None, "::1", [FORGED, VISITOR], VISITOR, True),
        (None, f"::ffff:{LOCAL}", [f"{FORGED}, {VISITOR}"], VISITOR, True),
        (None, LOCAL, [], LOCAL, True),
        (None, REMOTE, [FORGED], REMOTE, False),
        (None, REMOTE, [LOCAL], REMOTE, False),
        (0, LOCAL, [FORGED], LOCAL, False),
        (1, REMOTE, [f"{FORGED},{VISITOR}"], VISITOR, True),
        (2, REMOTE, [f"{FORGED}, {VISITOR}", "10.0.0.8"], VISITOR, True),
        (2, REMOTE, [VISITOR], VISITOR, True),
    ],
)
def test_only_what_a_proxy_wrote_is_believed(settings, count, peer, forwarded, address, is_https):
    settings.PROXIES = count
    headers = [(b"x-forwarded-for", line.encode()) for line in forwarded]
    scope = {"client": (peer, 1), "headers": [*headers, (b"x-forwarded-proto", b"https")]}
    head = head_of(scope | {"path": "/"})
    assert (proxies.address(head), proxies.is_https(head)) == (address, is_https)


def test_a_scheme_that_the_visitor_put_before_the_proxys_is_ignored():
    scope = {"client": (LOCAL, 1), "headers": [(b"x-forwarded-proto", b"https, http")]}
    assert not proxies.is_https(head_of(scope | {"path": "/"}))


def post(browser, **headers):
    page = {"Host": "dice.test", "Origin": "https://dice.test", "Sec-Fetch-Site": "same-origin"}
    headers = browser.form_headers() | page | {"X-Forwarded-Proto": "https"} | headers
    return browser.request("POST", "/", "name=Ann&go=friends", headers)


def test_one_server_gives_secure_cookies_through_a_tunnel_and_plain_ones_beside_it(crowd):
    ann = crowd.person("Ann")
    tunnelled, direct = post(ann), ann.get("/")
    assert tunnelled.status == 302
    assert {"Secure" in cookie for cookie in tunnelled.headers.get_all("Set-Cookie")} == {True}
    assert {"Secure" in cookie for cookie in direct.headers.get_all("Set-Cookie")} == {False}


@pytest.mark.one_process
@pytest.mark.parametrize(
    ("count", "headers", "cause"),
    [(0, {}, "MIDNIGHT_PROXIES"), (None, {"Host": "localhost:8000"}, "Host header")],
)
def test_a_form_that_a_proxy_spoils_names_the_cause(
    site, crowd, settings, warnings, count, headers, cause
):
    settings.PROXIES = count
    refused = post(crowd.person("Ann"), **headers)
    assert refused.status == 403
    assert cause in refused.text
    assert cause in refused.headers["X-Refusal"]
    assert cause in warnings()[0]
    assert not any(site.stored())
