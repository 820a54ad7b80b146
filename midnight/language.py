"""The picker's form, which remembers a language for this browser."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from tables import profile
from tables.language import choosing
from tables.models import Subscription
from tables.players.cookies import COOKIE_LASTS
from tables.players.middleware import PlayerRequest, checks_its_own_forms
from tables.rules.seating.commands import UpdateProfile


# The choice is the browser's, whichever player the page was drawn for.
@checks_its_own_forms
@require_POST
def choose(request: PlayerRequest) -> HttpResponse:
    language, back = request.POST.get("language", ""), request.POST.get("next", "")
    if not choosing.is_spoken(language):
        raise BadRequest
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = reverse("home")
    cookie = choosing.cookie_for(urlsplit(back).path)
    if cookie != choosing.BIG_SCREEN_COOKIE and request.profile.is_stored:
        Subscription.objects.filter(device=request.device).update(language=language)
        profile.update_seats(request.player, UpdateProfile(language=language))
    response = redirect(back)
    response.set_cookie(cookie, language, COOKIE_LASTS, secure=settings.HTTPS, samesite="Lax")
    return response
