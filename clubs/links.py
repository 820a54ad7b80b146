"""A club's permanent link. The rate limit on wrong codes protects it from being guessed."""

import secrets

from django.db.models import Q

from clubs.models import CODE_LENGTH, Club, Person
from tables.live.lookup import WRONG_CODES
from tables.players import limits
from tables.rules.codes import ALPHABET
from tables.rules.values import PlayerId, Refused


class NoSuchClub(Refused):
    def __init__(self) -> None:
        super().__init__(
            "No club has this link. It may have been replaced, or the club may have been deleted. "
            "Ask a member for the new one."
        )


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
        if not Club.objects.filter(Q(code=code) | Q(previous_code=code)).exists():
            return code


def follow(typed: str, player: PlayerId) -> tuple[Club, Person | None]:
    """Return the club and the player's Person in it, if any. Raises NoSuchClub or LimitExceeded."""
    code = typed.upper()
    club = Club.objects.not_deleted().filter(Q(code=code) | Q(previous_code=code)).first()
    me = club.people.filter(player=player).first() if club else None
    if club and me and me.is_member:
        return club, me
    if limits.is_spent(WRONG_CODES, limits.network()):
        raise limits.LimitExceeded(WRONG_CODES)
    if club and club.code == code:
        return club, me
    limits.spend(WRONG_CODES, limits.network())
    raise NoSuchClub
