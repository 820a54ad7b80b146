"""Finds the site's notice for `tables`, which may not import this app."""

from moderation.models import Site


def in_force() -> str:
    return Site.load().notice_in_force
