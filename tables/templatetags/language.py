"""Tags and filters that print things in the reader's language. Every template has them."""

from datetime import date, datetime

from django import template
from django.conf import settings
from django.utils.safestring import SafeString

from tables.language import formats, naming
from tables.language.current import current_language
from tables.language.current import gettext as _
from tables.players import zones
from tables.rules.seating.state import Who
from tables.screens import seats, terms, words

register = template.Library()
register.filter("grouped", formats.number)
register.filter(formats.signed)
register.filter(formats.series)
register.filter(formats.full_stop)
register.filter(formats.isolated)
register.filter("ltr", formats.left_to_right)
register.filter(formats.day)
register.filter(formats.time_of_day)
register.filter(formats.ago)
register.filter(naming.name)
register.filter(naming.label)
register.filter(naming.device)
register.filter(words.bdi)
register.filter(words.plain_name)
register.filter("table_code", words.code)
register.filter(words.table_name)
register.filter(terms.rounds)
register.filter("terms", terms.translated)


@register.filter
def colour_name(colour: str) -> str:
    return naming.colours()[colour]


@register.filter
def avatar_name(avatar: str) -> str:
    return naming.avatars()[avatar]


@register.filter
def strength_name(strength: str) -> str:
    return naming.strengths()[strength]


@register.filter
def season_name(number: int) -> str:
    return _("Season {number}").format(number=number)


@register.simple_tag(takes_context=True)
def local_date(context: template.Context, when: datetime) -> str:
    return formats.day(when.astimezone(zones.zone(context["request"].COOKIES)), "yMMMMd")


@register.simple_tag
def language_attributes() -> SafeString:
    direction = "rtl" if formats.is_right_to_left() else "ltr"
    return words.fill('lang="{}" dir="{}"', current_language(), direction)


@register.simple_tag
def spoken_languages() -> list[tuple[str, str]]:
    """Django's own tag would translate their names."""
    return [(code, str(name)) for code, name in settings.LANGUAGES]


@register.filter
def total(figure: int, in_a_race: bool) -> str:
    return formats.number(figure) if in_a_race else formats.signed(figure)


@register.filter
def name_tag(who: Who) -> SafeString:
    """For a sentence, a name that is cut short if it does not fit."""
    return seats.name(who)


@register.filter
def initial(day: date) -> str:
    """Of the day of the week."""
    return str(formats.locale().days["stand-alone"]["narrow"][day.weekday()])
