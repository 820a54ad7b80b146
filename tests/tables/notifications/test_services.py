"""Which addresses the site will post to. Nothing here connects to anything."""

import pytest

from tables.notifications.services import service_of


@pytest.mark.parametrize(
    ("endpoint", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/a-B_1:APA91", "google"),
        ("https://fcm.googleapis.com:443/wp/a", "google"),
        ("https://web.push.apple.com/QGx", "apple"),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA", "mozilla"),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b", "microsoft"),
    ],
)
def test_the_browsers_own_services_are_accepted(endpoint, service):
    assert service_of(endpoint) == service


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.test/a",
        "https://fcm.googleapis.com@example.test/a",
        "https://example.test\\@fcm.googleapis.com/a",
        "https://example.test/.push.apple.com/a",
        "https://example.test#.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://push.apple.com/a",
        "https://a.fcm.googleapis.com/a",
        "https://fcm-googleapis.com/a",
        "https://fcm.googleapis.com/a\n",
        " https://fcm.googleapis.com/a",
        "https://127.0.0.1/a",
        "https://fcm.googleapis.com/" + "a" * 2000,
    ],
)
def test_any_other_address_is_refused(endpoint):
    assert service_of(endpoint) is None
