"""The cookie that makes a browser a device, and through that a player."""

import hashlib
import re
import secrets
from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from tables.players import devices
from tables.players.devices import DeviceId
from tables.rules.values import PlayerId

COOKIE = "midnight_player"
# The most that browsers allow. Every page renews it.
COOKIE_LASTS = timedelta(days=400)

_TOKEN = re.compile(r"[0-9a-f]{48}")


class _RequestCookies(dict[str, str]):
    """They ask the database whose they are only if the view wants to know, and only once."""

    def __init__(self, cookies: Mapping[str, str]) -> None:
        super().__init__(cookies)
        self[COOKIE] = _token(cookies)
        self._players: dict[str, PlayerId] = {}

    def player(self) -> PlayerId:
        if self[COOKIE] not in self._players:
            found = devices.visit(device_id(self))
            if found is None:
                self[COOKIE] = _token({})
            self._players[self[COOKIE]] = found or PlayerId(device_id(self))
        return self._players[self[COOKIE]]


def player_id(cookies: Mapping[str, str]) -> PlayerId:
    """Whose request these cookies came with. A browser that was signed out becomes a stranger.

    Cookies that are not a Django request's give the player that they began as. A socket must ask
    `devices.player_of` instead.
    """
    if isinstance(cookies, _RequestCookies):
        return cookies.player()
    return PlayerId(device_id(cookies))


def device_id(cookies: Mapping[str, str]) -> DeviceId:
    return DeviceId(hashlib.sha256(_token(cookies).encode()).hexdigest()[:32])


def start_afresh(request: HttpRequest) -> None:
    """The response gives this browser the cookie of a stranger."""
    request.COOKIES[COOKIE] = _token({})


def derive(cookies: Mapping[str, str], purpose: str) -> str:
    """A secret that is fit to be a cookie, and is the same if this browser sends its form twice."""
    return salted_hmac(purpose, _token(cookies), algorithm="sha256").hexdigest()[:48]


def _token(cookies: Mapping[str, str]) -> str:
    token = cookies.get(COOKIE, "")
    return token if _TOKEN.fullmatch(token) else secrets.token_hex(24)


class PlayerCookieMiddleware(MiddlewareMixin):
    """Gives the cookie with the first page, storing nothing, so that all tabs share it."""

    def process_request(self, request: HttpRequest) -> None:
        request.COOKIES = _RequestCookies(request.COOKIES)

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
