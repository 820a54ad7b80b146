"""Finds the site's notice for `tables`, which may not import this app."""

from moderation.models import Site
from tables.live.site_notice import Notice


def in_force() -> Notice | None:
    site = Site.load()
    if site.notice_until and site.notice_in_force:
        return Notice(site.notice, site.notice_until.timestamp())
    return None
