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
    """Returns the visitor's network address, so that rotating IPv6 addresses evades no limit."""
    return limits.network().partition("/")[0] or None


def failures_allowed(request: HttpRequest, credentials: object) -> int:
    """Returns 0 for an address that has tried many names, since each try costs a password hash."""
    names = AccessAttempt.objects.filter(
        ip_address=address(request),
        attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME,
    ).values("username")
    return FAILURES_FOR_A_NAME if names.distinct().count() < NAMES_FOR_AN_ADDRESS else 0


def locked_out(request: HttpRequest, response: object, credentials: object) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    context = {"title": "Too many wrong passwords", "text": f"Try again in {minutes} minutes."}
    return render(request, "notice.html", context, status=429)
