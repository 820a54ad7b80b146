"""The admission checks on anyone who opens a table, joins one or takes a name."""

from moderation import words
from moderation.models import Ban, RefusedWord
from tables.rules.values import PlayerId, Refused


def why_banned(player: PlayerId) -> str | None:
    ban = Ban.objects.in_force().filter(player=player).first()
    return f"A moderator has banned you from playing {ban.term}." if ban else None


def name_is_refused(name: str) -> bool:
    return words.holds_any(name, RefusedWord.objects.values_list("word", flat=True))


def admit(player: PlayerId, name: str) -> None:
    if reason := why_banned(player):
        raise Refused(reason)
    if name_is_refused(name):
        raise Refused("That name is not allowed here. Choose another.")
