"""Compresses pages, except where their compressed size could give a secret away (BREACH).

Django pads each page at random and masks its CSRF token, which slows such an attack. These
exceptions take away what it needs: requests that another site makes with a player's cookie.
"""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_cache_control


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not response.get("Content-Type", "").startswith("text/html"):
            return response
        if _is_exposed(request):
            patch_cache_control(response, no_transform=True)  # Nor may a proxy compress it.
            return response
        return super().process_response(request, response)


def _is_exposed(request: HttpRequest) -> bool:
    """A form's answer may repeat what was typed, or show a recovery key or a device link."""
    from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return request.method == "POST" or (from_elsewhere and bool(request.COOKIES))
