"""How a club shows its people."""

from datetime import datetime
from typing import cast

from clubs.models import MEMBERS, Club, Person, Role
from tables.rules.seating.appearance import Labels
from tables.rules.seating.state import COLOURS, Strength, Who
from tables.rules.values import SeatId, Value


class SeasonPerson(Value, frozen=True):
    """A person, for display. `who.seat` holds the Person id, so table templates can be reused."""

    who: Who
    role: str
    since: datetime

    @property
    def id(self) -> int:
        return self.who.seat

    @property
    def is_member(self) -> bool:
        return self.role in MEMBERS

    @property
    def is_founder(self) -> bool:
        return self.role == Role.FOUNDER

    @property
    def is_asking(self) -> bool:
        return self.role == Role.ASKING


Faces = dict[int, SeasonPerson]


def faces(club: Club) -> Faces:
    """Faces by Person id: members first, then by seniority. Duplicate names are numbered."""
    everyone = club.people.select_related("player").order_by("since", "id")
    labels = Labels()
    return {
        person.id: SeasonPerson(labels.give(_who(person)), person.role, person.since)
        for person in sorted(everyone, key=lambda person: not person.is_member)
    }


def _who(person: Person) -> Who:
    seat = SeatId(person.id)
    if player := person.player:
        return Who(seat, player.name, player.colour, avatar=player.avatar)
    bot = cast(Strength, person.bot) or None
    return Who(seat, person.name, person.colour or COLOURS[0], bot=bot)
