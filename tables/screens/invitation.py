"""How a table presents itself to those not at it: its code, its link and its line in a list."""

import re
from collections.abc import Mapping
from functools import lru_cache

import segno
from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from tables.rules.codes import spaced
from tables.rules.seating.door import must_ask
from tables.rules.seating.state import SEATS, Seating, Stage
from tables.rules.values import Value
from tables.screens.fragments import Fragment, fragment, printed

_THIS_MACHINE = re.compile(r"https?://((.*\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])(:\d+)?")


class Address(Value, frozen=True):
    """Where a table is, by a host name that this viewer's friends can use too."""

    code: str
    origin: str

    @classmethod
    def of(cls, code: str, origin: str) -> "Address":
        """At a party the host may have opened localhost, which leads a guest's phone nowhere."""
        only_here = _THIS_MACHINE.fullmatch(origin)
        return cls(code, settings.PARTY_ORIGIN if only_here and settings.PARTY_ORIGIN else origin)

    @property
    def path(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def link(self) -> str:
        return self.origin + self.path

    @property
    def site(self) -> str:
        return self.origin.partition("//")[2]

    @property
    def qr(self) -> SafeString:
        # Any mask scans, and choosing the best of eight is two thirds of the work.
        code = segno.make_qr(self.link, error="l", mask=2)
        title = "QR code of the link to this table"
        return mark_safe(code.svg_inline(omitsize=True, border=0, svgclass="qr", title=title))


@lru_cache(maxsize=4096)
def invitation(address: Address) -> Mapping[str, SafeString]:
    """As markup. The QR code takes milliseconds to make, and all at a table are shown the same."""
    return {
        "qr": address.qr,
        "code": printed(spaced(address.code)),
        "link": printed(address.link),
        "rename": printed(reverse("rename", args=[address.code])),
    }


class Description(Value, frozen=True):
    stage: Stage
    progress: str
    stakes: tuple[str, ...]
    # What the link to its game in review says, if it has one.
    review: str = ""


def listing(code: str, seating: Seating, description: Description) -> Fragment:
    return fragment(
        "tables/find_row",
        code=code,
        host=seating.who(seating.host),
        people=tuple(seat.who for seat in seating.seats),
        seats=SEATS,
        full=seating.full,
        attended=any(seat.online for seat in seating.people),
        started=must_ask(seating, None, description.stage),
        description=description,
    )
