"""The pages for when a request goes wrong, each with a way on."""

import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from tables.live.database import OUTAGE


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(400, "That did not make sense", "What your browser sent was garbled or too long.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Midnight needs cookies, and forms from its own pages. Go back, reload and try again."
    return _page(403, "That form has gone stale", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(404, "No dice", "There is no page at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OUTAGE):
        return _page(503, "Back in a moment", "Nothing can be saved just now. Your games are safe.")
    if request.resolver_match and "code" in request.resolver_match.kwargs:
        return _page(503, "This table is out of order", "The fault is ours. Other tables are open.")
    return _page(500, "We dropped the dice", "The fault is ours. Try again in a moment.")


def _page(status: int, title: str, text: str) -> HttpResponse:
    page = render_to_string("notice.html", {"title": title, "text": text})
    return HttpResponse(page, status=status)
