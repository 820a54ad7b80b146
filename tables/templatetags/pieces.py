"""The few tags and filters that every template has."""

import secrets
from functools import cache

import msgspec
from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tables.live import site_notice
from tables.rules import codes
from tables.screens import release
from tables.screens.fragments import in_place
from tables.screens.invitation import origin_of

register = template.Library()
register.filter(codes.spaced)
register.simple_tag(release.current, name="release")
register.simple_tag(site_notice.current, name="site_notice")


@register.simple_tag(takes_context=True)
def region(context: template.Context, name: str) -> SafeString:
    """A part of the screen that the socket can replace. In a whole page it comes filled."""
    return in_place(name, context.get("regions") or {})


@register.simple_tag(takes_context=True)
def origin(context: template.Context) -> str:
    """The start of the site's addresses, as other people can reach it."""
    return origin_of(context["request"])


@register.simple_tag
def once() -> SafeString:
    """An idempotency token, so that a form that is sent twice opens only one table."""
    return format_html('<input type="hidden" name="token" value="{}">', secrets.token_hex(8))


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    markup = '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>'
    # These are mirrored for a language that is read from the right.
    style = "icon points-on" if name in ("back", "forward", "undo") else "icon"
    return format_html(markup, style, static("art/icons.svg"), name)


@register.filter
def json(value: object) -> str:
    return msgspec.json.encode(value).decode()
