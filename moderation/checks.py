"""The admission checks on anyone who opens a table, joins one or takes a name."""

from moderation import words
from moderation.models import Ban, RefusedWord
from tables.language import formats
from tables.models import sql
from tables.rules.values import PlayerId, Refused, Translatable


def why_banned(player: PlayerId) -> Refused | None:
    ban = _ban_ids(player) and Ban.objects.in_force().filter(player=player).first()
    if not ban:
        return None
    if ban.until is None:
        return Refused("A moderator has banned you from playing for good.")
    message = Translatable("A moderator has banned you from playing until {day}, {time} UTC.")
    return Refused(message, day=formats.day(ban.until, "yMMMd"), time=ban.until.time())


def name_is_refused(name: str) -> bool:
    return words.holds_any(name, (word for (word,) in _refused_words()))


def admit(player: PlayerId, name: str) -> None:
    if reason := why_banned(player):
        raise reason
    if name_is_refused(name):
        raise Refused("That name is not allowed here. Choose another.")


@sql.prepared
def _ban_ids(player: PlayerId) -> sql.Query:
    """In force or not. Nearly everyone has none."""
    return Ban.objects.filter(player=player).values_list("id")


@sql.prepared
def _refused_words() -> sql.Query:
    return RefusedWord.objects.values_list("word")
