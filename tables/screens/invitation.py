"""How a table presents itself to those not at it: its code, its link and its line in a list."""

import segno
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from tables.rules.seating.state import SEATS, Seating, Stage
from tables.rules.values import Value
from tables.screens.fragments import Fragment, fragment


class Address(Value, frozen=True):
    """Where a table is, by the host name that this viewer uses."""

    code: str
    origin: str

    @property
    def path(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def link(self) -> str:
        return self.origin + self.path

    @property
    def qr(self) -> SafeString:
        code = segno.make_qr(self.link, error="l")
        title = "QR code of the link to this table"
        return mark_safe(code.svg_inline(omitsize=True, border=0, svgclass="qr", title=title))


class Description(Value, frozen=True):
    stage: Stage
    progress: str
    stakes: tuple[str, ...]


def listing(code: str, seating: Seating, description: Description) -> Fragment:
    return fragment(
        "tables/find_row",
        code=code,
        host=seating.who(seating.host),
        people=tuple(seat.who for seat in seating.seats),
        seats=SEATS,
        full=seating.full,
        attended=any(seat.online for seat in seating.seats),
        started=description.stage is not Stage.WAITING_ROOM,
        description=description,
    )
