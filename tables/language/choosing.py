"""Which language a request or a socket is answered in."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language_from_request

from tables.language.current import ENGLISH, speaking

Respond = Callable[[HttpRequest], HttpResponseBase]

# One laptop may be both a player's page and the big screen, so each has a cookie.
BIG_SCREEN_COOKIE = "midnight_big_screen_language"
# In an address, for what has to stay in one language: a page's socket, or a subscribed calendar.
PARAMETER = "lang"
# The same, for whatever htmx asks on a page's behalf.
HEADER = "X-Language"


def is_spoken(language: str | None) -> bool:
    return language in dict(settings.LANGUAGES)


def cookie_for(path: str) -> str:
    return BIG_SCREEN_COOKIE if path.endswith(("/tv", "/tv/")) else settings.LANGUAGE_COOKIE_NAME


def language_of(request: HttpRequest, asked: str | None) -> str:
    """The one that the address asks for, or else the one picked, or else the browser's."""
    chosen = (asked, request.COOKIES.get(cookie_for(request.path)))
    return next(filter(is_spoken, chosen), None) or get_language_from_request(request)


def middleware(respond: Respond) -> Respond:
    """Stands in for Django's LocaleMiddleware, which knows only one cookie."""

    def in_its_language(request: HttpRequest) -> HttpResponseBase:
        is_admin = request.path.startswith(reverse("admin:index"))
        asked = request.GET.get(PARAMETER) or request.headers.get(HEADER)
        language = ENGLISH if is_admin else language_of(request, asked)
        with speaking(language):
            response = respond(request)
        patch_vary_headers(response, ["Accept-Language"])
        response.headers.setdefault("Content-Language", language)
        return response

    return in_its_language
