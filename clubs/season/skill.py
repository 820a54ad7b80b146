"""How well a club's members play: their accuracy, and this week's Daily."""

from datetime import date

from clubs.models import Club
from clubs.season import daily
from coach.record import accuracies
from tables.rules.values import Value


class Skill(Value, frozen=True):
    # By person id.
    accuracies: dict[int, int]
    week: daily.Week


def of(club: Club, today: date, *, is_playing: bool = False) -> Skill:
    """Accuracies stand still while the club plays, or each hand would be judged as it ends."""
    members = club.people.members().values_list("player", "id")
    people = {str(player): person for player, person in members}
    numbers = accuracies.to_compare(people, refresh=not is_playing)
    by_person = {people[player]: number for player, number in sorted(numbers.items())}
    return Skill(by_person, daily.week(people, today))
