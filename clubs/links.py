"""A club's permanent link. The rate limit on wrong codes protects it from being guessed."""

import secrets

from clubs.models import CODE_LENGTH, Club, Person
from tables.live.lookup import WRONG_CODES
from tables.players import limits
from tables.rules import codes
from tables.rules.values import PlayerId, Refused, Translatable


class NoSuchClub(Refused):
    def __init__(self) -> None:
        super().__init__(
            Translatable(
                "No club has this link. It may have been replaced, or the club may have been "
                "deleted. Ask a member for the new one."
            )
        )


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(codes.ALPHABET) for _ in range(CODE_LENGTH))
        if not Club.objects.filter(code=code).exists():
            return code


def code_in(typed: str) -> str | None:
    return codes.find(typed, CODE_LENGTH, after="/c/")


def follow(code: str | None, player: PlayerId) -> tuple[Club, Person | None]:
    """Return the club and the player's Person in it, if any. Raises NoSuchClub or LimitExceeded."""
    club = Club.objects.filter(code=code).first() if code else None
    me = club.people.filter(player=player).first() if club else _member_by_former(code, player)
    if me and me.is_member:
        return club or me.club, me
    if limits.is_spent(WRONG_CODES, limits.network()):
        raise limits.LimitExceeded(WRONG_CODES)
    if club:
        return club, me
    limits.spend(WRONG_CODES, limits.network())
    raise NoSuchClub


def _member_by_former(code: str | None, player: PlayerId) -> Person | None:
    memberships = Person.objects.members().filter(player=player).select_related("club")
    return next((me for me in memberships if code in me.club.former_codes), None)
