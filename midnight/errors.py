"""The error pages, each of which says what to do next."""

import sys

from csp.utils import build_policy
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext_noop

from midnight import proxies, sqlite_guard
from midnight.sqlite_guard import DatabaseDamaged, DatabaseGone
from tables import logs
from tables.language.current import gettext as _
from tables.language.current import per_language
from tables.live.database import OUTAGE
from tables.players.middleware import same_for_everyone, with_refusal
from tables.storage.attempts import MAYBE_SAVED, may_be_saved
from tables.storage.codec import LaterFormat

FORM = "application/x-www-form-urlencoded"


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(
        400, _("That did not make sense"), _("What your browser sent was garbled or too long.")
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if fault := proxies.diagnosis(request):
        logs.warn_rate_limited(f"A form was refused. {fault}")
        return _page(403, _("The proxy is not set up"), _(fault))
    # A cross-site POST has no cookies either, so blame blocked cookies only for our own origin.
    is_ours = request.headers.get("Origin") == f"{request.scheme}://{request.headers.get('Host')}"
    if is_ours and not request.headers.get("Cookie"):
        logs.warn_rate_limited(
            "A form was refused. Its browser blocks cookies, or a proxy drops them."
        )
        advice = _("Your browser sent no cookies. Allow them for this site, reload and try again.")
        return _page(403, _("Midnight needs cookies"), advice)
    advice = _(
        "Midnight needs cookies, and forms from its own pages. Go back, reload and try again."
    )
    return _page(403, _("That form has gone stale"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Translators: A joke on the page for an address that does not exist. Any light phrase will do.
    return _page(404, _("No dice"), _("There is no page at this address."))


@per_language()
def not_a_form() -> HttpResponse:
    text = _("Midnight takes no JSON and no files. Send a form as {type}, in UTF-8.").format(
        type=FORM
    )
    response = _page(415, _("That is not a form"), text)
    response["Accept"] = FORM
    return _without_middleware(response)


@same_for_everyone
def not_a_socket(request: HttpRequest, **address: str) -> HttpResponse:
    """Answers 426 with no Upgrade header, because Safari drops a reply that has one over HTTP/2."""
    fault = gettext_noop(
        "A proxy is probably blocking WebSockets. Try another network, or ask whoever hosts "
        "Midnight to have its proxy pass on the Upgrade and Connection headers."
    )
    logs.warn_rate_limited(f"A table's socket was asked for without Upgrade. {fault}")
    response = _page(426, _("The table cannot connect"), _(fault))
    response["Cache-Control"] = "no-store"
    return response


@per_language(64)
def busy(reason: str) -> HttpResponse:
    """The 503 page for overload. It is cached and bypasses middleware, so that it is cheap."""
    # Translators: A joke on the page that says the site is too busy. Any light phrase will do.
    response = _page(503, _("A full house"), reason)
    response["Retry-After"] = "10"
    return _without_middleware(response)


def _without_middleware(response: HttpResponse) -> HttpResponse:
    """Adds the headers that middleware would, to a page that the ASGI application sends itself."""
    response["Cache-Control"] = "no-store"
    response["Content-Security-Policy"] = build_policy()
    response["X-Content-Type-Options"] = "nosniff"
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    cause = getattr(sys.exception(), "__cause__", None)
    if sqlite_guard.is_damage(cause):
        sqlite_guard.note_damage()
        cause = DatabaseDamaged()
    if isinstance(cause, DatabaseGone):
        return _page(503, _("Nothing can be saved"), _(cause.for_players))
    if isinstance(sys.exception(), OUTAGE):
        safe = _("Nothing can be saved just now. Your games are safe.")
        return _page(503, _("Back in a moment"), _(MAYBE_SAVED) if may_be_saved() else safe)
    if isinstance(error := sys.exception(), LaterFormat):
        return _page(
            503, _("Waiting for an upgrade"), " ".join([str(error), _("Nothing in it is lost.")])
        )
    if request.resolver_match and "code" in request.resolver_match.kwargs:
        return _page(
            503, _("This table is out of order"), _("The fault is ours. Other tables are open.")
        )
    return _page(500, _("We dropped the dice"), _("The fault is ours. Try again in a moment."))


def _page(status: int, title: str, text: str) -> HttpResponse:
    page = render_to_string("notice.html", {"title": title, "text": text})
    return with_refusal(HttpResponse(page, status=status), text)
