"""Static files, bundled, compressed and given hashed names so that browsers can cache them.

The first process of a release collects them, so nobody has to run `collectstatic`.
"""

import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.files.base import ContentFile
from django.http import HttpRequest, HttpResponse
from rcssmin import cssmin  # type: ignore[import-untyped]
from whitenoise.middleware import WhiteNoiseMiddleware  # type: ignore[import-untyped]
from whitenoise.storage import CompressedManifestStaticFilesStorage  # type: ignore[import-untyped]

from midnight.bundles import bundled
from tables import logs
from tables.screens import release

_GONE = "The static files have gone from the data folder. Restart Midnight to collect them again."


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def __init__(self, location: Path | None = None) -> None:
        super().__init__(location=location or collected())
        # A page asks for dozens of addresses, and none changes while the process runs.
        self.url = cache(super().url)


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        super().__init__(get_response)
        if not settings.DEBUG:
            self.add_files(collected(), prefix=self.static_prefix)

    @staticmethod
    def serve(static_file: object, request: HttpRequest) -> HttpResponse:
        """Reads the whole file on the request's thread, since all of them are small."""
        if report_if_gone():
            return HttpResponse(_GONE, status=503, content_type="text/plain")
        streamed = WhiteNoiseMiddleware.serve(static_file, request)
        response = HttpResponse(b"".join(streamed), status=streamed.status_code)
        response.headers = streamed.headers
        streamed.close()
        return response


def report_if_gone() -> bool:
    if is_gone := not (settings.DEBUG or collected().is_dir()):
        logs.warn_rate_limited(_GONE)
    return is_gone


@cache
def collected() -> Path:
    """The folder that holds this release's files. Raises OSError."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    return _collect_under(settings.DATA_DIR / "static")


def _collect_under(parent: Path) -> Path:
    folder = parent / release.current()
    if folder.is_dir():
        return folder
    parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=parent) as draft:
        _collect(staged := Path(draft) / "static")
        # The rename is atomic. If it fails because another process won, that copy is identical.
        with suppress(OSError):
            staged.rename(folder)
    for earlier in set(parent.glob("[!.]*")) - {folder}:
        shutil.rmtree(earlier, ignore_errors=True)
    return folder


def _collect(folder: Path) -> None:
    storage, sources = Storage(folder), release.static_files()
    for name in sources:
        content = bundled(name, sources)
        storage.save(name, ContentFile(cssmin(content) if name.endswith(".css") else content))
    for _, _, outcome in storage.post_process({name: (storage, name) for name in sources}):
        if isinstance(outcome, Exception):
            raise outcome
