"""The Learn tab: the game in a sentence, and links to the coach's pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.rules.hand import Hand
from tables.screens.hands import tray

_PERFECT = Hand(keeps=((1, 4, 6, 6, 6, 6),))


@require_safe
@never_cache
def learn(request: HttpRequest) -> HttpResponse:
    return render(request, "learn.html", {"perfect_hand": tray(_PERFECT, "ivory")})
