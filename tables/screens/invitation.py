"""How a table presents itself to those not at it: its code, its link and its line in a list."""

import re
from collections.abc import Mapping
from functools import lru_cache

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_noop

from tables.language.current import gettext as _
from tables.language.current import per_language
from tables.rules.codes import ALPHABET, plain, spaced
from tables.rules.seating.membership import must_ask
from tables.rules.seating.state import Seating, Stage
from tables.rules.values import Value
from tables.screens import terms
from tables.screens.fragments import Fragment, fragment, printed

# About 44 bits, and short enough to type on a television.
_KEY_LENGTH = 10
KEY_PATTERN = rf"(?P<key>\w{{{_KEY_LENGTH}}})"
SOCKET_PATTERN = rf"^t/(?P<code>[A-Z0-9]{{6}})(?P<tv>(?:/{KEY_PATTERN})?/tv)?/socket\Z"

_THIS_MACHINE = re.compile(r"https?://((.*\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])(:\d+)?")


class Address(Value, frozen=True):
    """A table's URL, with a host name that this viewer's friends can reach too."""

    code: str
    origin: str

    @classmethod
    def of(cls, code: str, origin: str) -> "Address":
        return cls(code, shareable(origin))

    @property
    def path(self) -> str:
        return _path_of(self.code)

    @property
    def link(self) -> str:
        return self.origin + self.path

    @property
    def site(self) -> str:
        return self.origin.partition("//")[2]

    @property
    def qr(self) -> SafeString:
        return qr_code(self.link, _("QR code of the link to this table"))

    @property
    def key(self) -> str:
        """Lets a big screen show a game that is private to one browser."""
        digest = salted_hmac("big screen", self.code, algorithm="sha256").digest()
        return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:_KEY_LENGTH])

    def opens_with(self, key: str | None) -> bool:
        return key is not None and constant_time_compare(plain(key).upper(), self.key)


@lru_cache(4096)
def _path_of(code: str) -> str:
    return reverse("table", args=[code])


def shareable(origin: str) -> str:
    """Replaces a localhost origin with the LAN's, since other phones cannot reach localhost."""
    is_local = _THIS_MACHINE.fullmatch(origin)
    return settings.LAN_ORIGIN if is_local and settings.LAN_ORIGIN else origin


def origin_of(request: HttpRequest) -> str:
    return shareable(f"{request.scheme}://{request.get_host()}")


@per_language(4096)
def invitation(address: Address) -> Mapping[str, SafeString]:
    """The QR code, code and link as markup. Cached, since a QR code takes milliseconds to make."""
    return {
        "qr": address.qr,
        "code": printed(spaced(address.code)),
        "link": printed(address.link),
    }


@per_language(1024)
def big_screen_invitation(address: Address) -> Mapping[str, SafeString]:
    path = reverse("tv", args=[address.code, address.key])
    return {
        "qr": qr_code(address.origin + path, _("QR code of the link to the big screen")),
        "link": printed(address.origin + path),
        "short": printed(address.site + path),
    }


def qr_code(link: str, title: str) -> SafeString:
    # Any mask scans, and choosing the best of eight is two thirds of the work.
    code = segno.make_qr(link, error="l", mask=2)
    return mark_safe(code.svg_inline(omitsize=True, border=0, svgclass="qr", title=title))


class Description(Value, frozen=True):
    stage: Stage
    progress: str
    stakes: tuple[str, ...]
    # If its games can be reviewed: the words on the link, and the name of the route that it takes.
    review: str = ""
    review_route: str = ""
    # What its door calls it, after its host.
    whose: str = gettext_noop("{name}’s table")


def listing(code: str, seating: Seating, description: Description) -> Fragment:
    return fragment(
        "tables/find_row",
        code=code,
        host=None if seating.hostless else seating.who(seating.host),
        people=tuple(seat.who for seat in seating.seats),
        taken=terms.seats_taken(seating),
        full=seating.full,
        started=must_ask(seating, None, description.stage),
        description=description,
    )
