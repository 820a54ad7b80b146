"""Identifies this release's static files and templates, so that a page can tell it is outdated."""

from functools import cache
from pathlib import Path

from django.apps import apps
from django.contrib.staticfiles import finders
from xxhash import xxh3_64


@cache
def current() -> str:
    """A hash of those files, which is the same on every machine that has the same release."""
    digest = xxh3_64()
    for name, file in sorted([*static_files().items(), *_templates().items()]):
        digest.update(name.encode())
        digest.update(file.read_bytes())
    return digest.hexdigest()


def static_files() -> dict[str, Path]:
    """All static files, by the name that a template uses. The first app that has a name wins."""
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            found.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return found


def _templates() -> dict[str, Path]:
    """The first app that has a name wins."""
    folders = [Path(app.path, "templates") for app in reversed([*apps.get_app_configs()])]
    return {
        file.relative_to(folder).as_posix(): file
        for folder in folders
        for file in folder.rglob("*.*")
    }
