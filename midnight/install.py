"""The service worker and the offline page, which is all that it ever serves."""

import hashlib
import json
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

STYLES = ("css/tokens.css", "css/base.css", "css/controls.css", "css/pages.css")
# All that the offline page loads.
FILES = (*STYLES, "js/offline.js", "art/moon.svg", "art/favicon.svg")


@require_safe
@cache_control(private=True, no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


@require_safe
@cache_control(private=True, no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """A view and not a static file, because a worker controls only the addresses under its own."""
    kept = {"edition": _edition(), "page": reverse("offline"), "files": list(map(static, FILES))}
    script = render_to_string("install/worker.js", {"kept": json.dumps(kept)})
    return HttpResponse(script, content_type="text/javascript")


def _offline_page() -> str:
    return render_to_string("install/offline.html", {"styles": STYLES})


def _edition() -> str:
    """Changes with the page or any of its files, which makes browsers fetch them again."""
    digest = hashlib.blake2b(_offline_page().encode(), digest_size=6)
    for name in FILES:
        digest.update(Path(str(finders.find(name))).read_bytes())
    return f"offline-{digest.hexdigest()}"


urlpatterns = [
    path("offline/", offline, name="offline"),
    path("worker.js", worker, name="worker"),
]
