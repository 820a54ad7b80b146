"""The cookie that makes a browser a player."""

import hashlib
import re
import secrets
from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from tables.rules.values import PlayerId

COOKIE = "midnight_player"
# The most that browsers allow. Every page renews it.
COOKIE_LASTS = timedelta(days=400)

_TOKEN = re.compile(r"[0-9a-f]{48}")


def player_id(cookies: Mapping[str, str]) -> PlayerId:
    return PlayerId(hashlib.sha256(_token(cookies).encode()).hexdigest()[:32])


def start_afresh(request: HttpRequest) -> None:
    """The response gives this browser the cookie of a stranger."""
    request.COOKIES[COOKIE] = _token({})


def _token(cookies: Mapping[str, str]) -> str:
    token = cookies.get(COOKIE, "")
    return token if _TOKEN.fullmatch(token) else secrets.token_hex(24)


class PlayerCookieMiddleware(MiddlewareMixin):
    """Gives the cookie with the first page, storing nothing, so that all tabs share it."""

    def process_request(self, request: HttpRequest) -> None:
        request.COOKIES[COOKIE] = _token(request.COOKIES)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Another site's form arrives without the cookie. Its refusal must not replace the real one.
        if response.status_code < 400:
            token = request.COOKIES[COOKIE]
            response.set_cookie(
                COOKIE, token, COOKIE_LASTS, secure=settings.HTTPS, httponly=True, samesite="Lax"
            )
        return response
