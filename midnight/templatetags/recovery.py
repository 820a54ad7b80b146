"""The offer of a recovery key, for any page that shows a player something that they could lose."""

from django import template

from midnight.devices import possessions

register = template.Library()


@register.inclusion_tag("devices/offer.html", takes_context=True)
def offer_recovery_key(context: template.Context) -> dict[str, bool]:
    return {"offered": possessions.needs_a_key(context["request"].player)}
