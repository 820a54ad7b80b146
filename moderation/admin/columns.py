"""How names and times are shown in a list."""

from datetime import datetime

from django.utils.dateformat import format as format_date
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from moderation.models import MOMENT


def isolated(*names: str) -> SafeString:
    """Wraps each name in <bdi>, so that a right-to-left name cannot reorder its neighbours."""
    return format_html_join(", ", "<bdi>{}</bdi>", zip(names))


def moment(at: datetime) -> SafeString:
    return format_html('<time datetime="{}">{}</time>', at.isoformat(), format_date(at, MOMENT))
