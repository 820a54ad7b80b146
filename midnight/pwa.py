"""The service worker, and the offline page, which is the only page that the worker serves."""

import json

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tables.language.current import current_language
from tables.players.middleware import same_for_everyone
from tables.screens import release

STYLES = tuple(
    f"css/{name}.css"
    for name in ("tokens", "sizes", "reset", "pieces", "base", "main_button", "controls", "pages")
)
# All that the offline page loads.
FILES = (*STYLES, "js/offline.js", "art/moon.svg", "art/favicon.svg")


@same_for_everyone
@require_safe
@cache_control(private=True, no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("pwa/offline.html", {"styles": STYLES}))


@same_for_everyone
@require_safe
@cache_control(private=True, no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """Served by a view at the root, because a worker controls only URLs under its own path."""
    cache_name = f"offline-{release.current()}-{current_language()}"
    config = {"edition": cache_name, "page": reverse("offline"), "files": list(map(static, FILES))}
    config["icon"] = static("art/icon-apple.png")
    script = render_to_string("pwa/worker.js", {"kept": json.dumps(config)})
    return HttpResponse(script, content_type="text/javascript")


urlpatterns = [
    path("offline/", offline, name="offline"),
    path("worker.js", worker, name="worker"),
]
