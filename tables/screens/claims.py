"""The screens for That's me: the visitor's offer, and the card for whoever decides."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_noop

from tables.language import naming
from tables.language.current import gettext as _
from tables.language.current import per_language
from tables.rules.game import View
from tables.rules.parsing import appearances
from tables.rules.seating import claims
from tables.rules.seating.commands import AnswerClaim
from tables.rules.seating.state import FORGOTTEN, Absence, Seat, Seating
from tables.rules.values import SeatId
from tables.screens import seats, words
from tables.screens.fragments import NOTHING, Fragment, Screen, fragment, joined, printed

ENDINGS: dict[Absence, str] = {
    "claim refused": gettext_noop("Your claim to that seat was turned down."),
    "claim lapsed": gettext_noop("Nobody answered your claim in time."),
    "claim void": gettext_noop(
        "Your claim has ended, because that seat’s player came back or left."
    ),
    "displaced": gettext_noop(
        "The table gave your seat to another device, which said that it was you."
    ),
}


def offer(view: View[Any], code: str) -> Screen:
    """One button, which claims the only seat that is offline or else opens a list of them."""
    offline = _claimable_by_viewer(view)
    if not offline:
        return {"claim": NOTHING}
    names = words.names([seat.who for seat in offline])
    if not offline[1:]:
        return {"claim": fragment("tables/claims/offer", names=names, url=_url(code, offline[0]))}
    return {
        "claim": fragment("tables/claims/offer", names=names, url=""),
        "sheets": fragment("tables/claims/sheet"),
        "claimable": fragment(
            "tables/claims/sheet#list", entries=joined(_entry(code, seat) for seat in offline)
        ),
    }


def waiting(seating: Seating, claimed: SeatId) -> str:
    name = words.name(seating.who(claimed))
    if decider := claims.decider(seating, claimed):
        text = _("Waiting for {other} to confirm that you are {name}.")
        return words.fill(text, other=words.name(seating.who(decider)), name=name)
    text = _("Waiting for another player to come online, and to confirm that you are {name}.")
    return words.fill(text, name=name)


def card(seating: Seating, me: SeatId) -> Fragment | None:
    """The oldest claim that is this seat's to decide."""
    for request in seating.requests:
        if request.claims and claims.decider(seating, request.claims) == me:
            claimant, wanted = request.seat.who, seating.who(request.claims)
            is_namesake = appearances(claimant.name) & appearances(wanted.name)
            return fragment(
                "tables/claims/card",
                claimant=_(FORGOTTEN) if is_namesake else words.name(claimant),
                wanted=words.name(wanted),
                grant=AnswerClaim(claimant.seat, wanted.seat, granted=True),
                refuse=AnswerClaim(claimant.seat, wanted.seat, granted=False),
            )
    return None


def _claimable_by_viewer(view: View[Any]) -> tuple[Seat, ...]:
    seating = view.state.seating
    request = seating.request(view.me)
    if not view.state.takes_claims or (request and request.claims):
        return ()
    return () if claims.why_no_claim(seating, view.me) else claims.claimable(seating)


@per_language(1024)
def _entry(code: str, seat: Seat) -> Fragment:
    return fragment(
        "tables/claims/sheet#entry",
        face=seats.face(seat.who),
        name=seats.name(seat.who),
        label=printed(naming.label(seat.who)),
        url=_url(code, seat),
    )


def _url(code: str, seat: Seat) -> str:
    return printed(reverse("claim", args=[code, seat.id]))
