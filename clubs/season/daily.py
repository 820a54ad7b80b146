"""The members' marks in today's Daily."""

from collections.abc import Sequence
from datetime import date

from clubs.models import Club
from coach.puzzles import daily
from coach.puzzles.pool import A_DAY

Marks = list[tuple[int, Sequence[str]]]


def marks(club: Club, today: date) -> Marks:
    """(person id, marks) for each member who has begun, best first. "" is an unplayed puzzle."""
    members = club.people.members().values_list("player", "id")
    people = {str(player): person for player, person in members}
    begun = daily.marks_of(people, today)
    found = [(people[player], theirs) for player, theirs in begun.items()]
    found.sort(key=lambda it: (-it[1].count("best"), -it[1].count("close"), it[0]))
    return [(person, [*theirs, *[""] * (A_DAY - len(theirs))]) for person, theirs in found]
