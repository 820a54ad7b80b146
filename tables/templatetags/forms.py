"""Tags that identify the player whom a form was rendered for. Every template has them."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tables.players import profiles

register = template.Library()


@register.simple_tag(takes_context=True)
def sender_fields(context: template.Context) -> SafeString:
    """In place of `csrf_token`: that token, and the player whom the form is drawn for."""
    fields = (
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="page_key" value="{}">'
    )
    return format_html(fields, *_sender(context))


@register.simple_tag(takes_context=True)
def sender_headers(context: template.Context) -> SafeString:
    """Like `sender_fields`, but as `hx-headers` on an element whose htmx forms arrive later."""
    attribute = """hx-headers='{{"X-CSRFToken": "{}", "X-Page-Key": "{}"}}'"""
    return format_html(attribute, *_sender(context))


def _sender(context: template.Context) -> tuple[str, str]:
    # Django's own lazy token is masked once a page. `get_token` would do that for every form.
    return str(context["csrf_token"]), profiles.page_key(context["request"].player)
