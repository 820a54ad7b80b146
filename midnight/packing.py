"""Static text, packed for a first visit: compressed, and a stylesheet with its imports in it.

It is a short cut in front of ServeStatic, which serves the same files as they are, and the rest.
"""

import gzip
import hashlib
import re
from collections.abc import Awaitable, Callable
from functools import cache
from pathlib import Path, PurePosixPath

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.decorators import async_only_middleware

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
# Short, because names do not change with a release. After it, an unchanged file costs a 304.
CACHING = {"Cache-Control": "max-age=60, public", "Vary": "Accept-Encoding"}

_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";', re.MULTILINE)
_TAKES_GZIP = re.compile(r"\bgzip\s*(,|$)")


@async_only_middleware
def packed_static_files(others: Handler) -> Handler:
    if settings.DEBUG:
        raise MiddlewareNotUsed
    files = (PurePosixPath(name) for each in finders.get_finders() for name, _ in each.list([]))
    texts = {f"{settings.STATIC_URL}{name}": name for name in files if name.suffix in TYPES}

    async def serve(request: HttpRequest) -> HttpResponseBase:
        name = texts.get(request.path) if request.method == "GET" else None
        if name is None or not _TAKES_GZIP.search(request.headers.get("Accept-Encoding", "")):
            return await others(request)
        body, etag = _packed(name)
        headers = {"Content-Encoding": "gzip", "Content-Length": len(body), "ETag": etag}
        response = HttpResponse(body, TYPES[name.suffix], headers=headers | CACHING)
        return get_conditional_response(request, etag, response=response) or response

    return serve


@cache
def _packed(name: PurePosixPath) -> tuple[bytes, str]:
    text = _read(name)
    return gzip.compress(text), f'"{hashlib.blake2b(text, digest_size=8).hexdigest()}"'


def _read(name: PurePosixPath) -> bytes:
    text = Path(str(finders.find(str(name)))).read_bytes()
    return _IMPORT.sub(lambda found: _read(name.with_name(found[1].decode())), text)
