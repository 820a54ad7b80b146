"""Sets `request.player`, and refuses a form that was rendered for a different player."""

from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django_htmx.middleware import HtmxDetails

from tables.language.current import gettext as _
from tables.players import cookies, devices, profiles
from tables.players.cookies import COOKIE, COOKIE_LASTS
from tables.players.devices import DeviceId
from tables.players.profiles import Profile
from tables.rules.values import PlayerId, Translatable

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

ANOTHER_PLAYER = Translatable(
    "That did nothing, because this browser is no longer the player that the page was showing."
)
RELOAD = Translatable("Reload the page to see who you are now.")


class PlayerRequest(HttpRequest):
    """What the middleware adds to a request."""

    player: PlayerId
    # As it was when the request began.
    profile: Profile
    device: DeviceId
    # The cookie that the response will set.
    token: str
    # Whether the request's cookie had been signed out. The request then has a new identity.
    signed_out: bool
    htmx: HtmxDetails


def same_for_everyone(view: View) -> View:
    """Marks a view that gets no `request.player`, and so costs no query and sets no cookie."""
    view.same_for_everyone = True  # type: ignore[attr-defined]
    return view


def checks_its_own_forms(view: View) -> View:
    """Skips `is_anothers_form` for a view whose form may rightly come from another player."""
    view.checks_its_own_forms = True  # type: ignore[attr-defined]
    return view


def start_afresh(request: PlayerRequest) -> None:
    """Gives the browser a new cookie, and so a new identity."""
    request.token = cookies.new_token()
    request.device = cookies.device_with(request.token)
    request.player = PlayerId(request.device)
    request.profile = profiles.generated(request.player)


def is_anothers_form(request: PlayerRequest) -> bool:
    """Compares the page key from `{% sender_fields %}`. A request without a key is let through."""
    drawn_for = request.POST.get("page_key") or request.headers.get("X-Page-Key")
    return request.signed_out or drawn_for not in (None, profiles.page_key(request.player))


def with_refusal(response: HttpResponse, text: str) -> HttpResponse:
    """For scripts that send forms, and show the text beside them. A header holds only ASCII."""
    response["X-Refusal"] = quote(text, safe=" ,.:;'/")
    return response


class PlayerMiddleware(MiddlewareMixin):
    """Sets the cookie on the first page, so that all tabs share it. No Player row is created."""

    def process_view(self, request: PlayerRequest, view: object, *rest: Any) -> HttpResponse | None:
        if hasattr(view, "same_for_everyone"):
            return None
        _identify(request)
        is_checked = request.method == "POST" and not hasattr(view, "checks_its_own_forms")
        if is_checked and is_anothers_form(request):
            context = {"title": _("Nothing was done"), "text": _(ANOTHER_PLAYER)}
            response = render(request, "notice.html", context, status=409)
            return with_refusal(response, f"{_(ANOTHER_PLAYER)} {_(RELOAD)}")
        return None

    def process_response(
        self, request: PlayerRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # A cross-site POST has no cookie, so its error response must not overwrite the real one.
        if hasattr(request, "token") and response.status_code < 400:
            response.set_cookie(
                COOKIE,
                request.token,
                COOKIE_LASTS,
                secure=settings.HTTPS,
                httponly=True,
                samesite="Lax",
            )
            patch_cache_control(response, private=True)
        return response


def _identify(request: PlayerRequest) -> None:
    """It takes one query, or none for a browser that has no cookie yet."""
    token = cookies.token_in(request.COOKIES)
    has_cookie, device = token == request.COOKIES.get(COOKIE), cookies.device_with(token)
    profile = devices.visit(device) if has_cookie else None
    request.signed_out = has_cookie and profile is None
    if profile is None:
        start_afresh(request)
    else:
        request.token, request.device = token, device
        request.player, request.profile = profile.id, profile
