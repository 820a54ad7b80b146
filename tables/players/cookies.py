"""The cookie that identifies a browser as a device, and so as a player."""

import hashlib
import re
import secrets
from collections.abc import Mapping
from datetime import timedelta

from django.utils.crypto import salted_hmac

from tables.players.devices import DeviceId

COOKIE = "midnight_player"
# The most that browsers allow. Every page renews it.
COOKIE_LASTS = timedelta(days=400)

# In hexadecimal digits. A recovery key is such a token too.
TOKEN_LENGTH = 48

_TOKEN = re.compile(rf"[0-9a-f]{{{TOKEN_LENGTH}}}")


def new_token() -> str:
    return secrets.token_hex(TOKEN_LENGTH // 2)


def token_in(cookies: Mapping[str, str]) -> str:
    """Returns the cookie's token, or a new one if it is missing or malformed."""
    token = cookies.get(COOKIE, "")
    return token if _TOKEN.fullmatch(token) else new_token()


def device_with(token: str) -> DeviceId:
    return DeviceId(hashlib.sha256(token.encode()).hexdigest()[:32])


def device_id(cookies: Mapping[str, str]) -> DeviceId:
    return device_with(token_in(cookies))


def derive(cookies: Mapping[str, str], purpose: str) -> str:
    """Derives a token from the cookie, so that a form that is sent twice gets the same token."""
    return salted_hmac(purpose, token_in(cookies), algorithm="sha256").hexdigest()[:TOKEN_LENGTH]
