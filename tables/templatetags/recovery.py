"""The offer of a recovery key, for any page that shows a player something that they could lose."""

from django import template

from tables.players import keepsakes, links
from tables.players.cookies import player_id

register = template.Library()


@register.inclusion_tag("devices/offer.html", takes_context=True)
def offer_recovery_key(context: template.RequestContext) -> dict[str, bool]:
    me = player_id(context.request.COOKIES)
    return {"offered": not links.key_of(me) and bool(keepsakes.of(me))}
