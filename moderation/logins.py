"""The throttle on moderators' logins. django-axes does the counting."""

from axes.models import AccessAttempt
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from tables.players import limits

FAILURES_FOR_A_NAME = 5
NAMES_FOR_AN_ADDRESS = 30


def address(request: HttpRequest) -> str | None:
    """The first address of the visitor's network, so that a new IPv6 address gains nothing."""
    return limits.network().partition("/")[0] or None


def failures_allowed(request: HttpRequest, credentials: object) -> int:
    """No tries for an address that tries name after name, since each try costs a password hash."""
    names = AccessAttempt.objects.filter(
        ip_address=address(request),
        attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME,
    ).values("username")
    return FAILURES_FOR_A_NAME if names.distinct().count() < NAMES_FOR_AN_ADDRESS else 0


def locked_out(request: HttpRequest, response: object, credentials: object) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    words = {"title": "Too many wrong passwords", "text": f"Try again in {minutes} minutes."}
    return render(request, "notice.html", words, status=429)
