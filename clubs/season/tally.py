"""A season's totals: each person's nights, wins and net, and their head-to-head records."""

from collections import Counter, defaultdict

from clubs import models
from clubs.season import nights, people
from clubs.season.nights import Night
from clubs.season.people import Faces, SeasonPerson
from tables.friends.recap.square_up import Payment, square_up
from tables.rules.values import Chips, Value, memoized


class Line(Value, frozen=True):
    face: SeasonPerson
    net: Chips
    wins: int
    nights: int
    # None for a member who has not played. People who tie share a place.
    place: int | None = None


class Rivalry(Value, frozen=True):
    """A head-to-head record: how often someone finished above, level with and below `face`."""

    face: SeasonPerson
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


class Tally(Value, frozen=True, dict=True):
    nights: list[Night]
    faces: Faces

    @classmethod
    def of(cls, season: models.Season) -> "Tally":
        # Read the games before the people, so that everyone in a game has a face.
        played = nights.read(models.Game.objects.filter(night__season=season))
        return cls(played, people.faces(season.club))

    @memoized
    def lines(self) -> list[Line]:
        """Every member and everyone who has played: by net, and then by wins."""
        nets, wins, played = Counter[int](), Counter[int](), Counter[int]()
        for night in self.nights:
            nets.update(night.nets)
            wins.update(night.wins)
            played.update(night.nets.keys())
        places: dict[tuple[Chips, int], int] = {}
        lines = []
        best_first = sorted(played, key=lambda it: (-nets[it], -wins[it], -played[it], it))
        for at, person in enumerate(best_first, 1):
            place = places.setdefault((nets[person], wins[person]), at)
            lines.append(
                Line(self.faces[person], nets[person], wins[person], played[person], place)
            )
        idle = (face for face in self.faces.values() if face.is_member and face.id not in played)
        return [*lines, *(Line(face, 0, 0, 0) for face in idle)]

    @property
    def for_chips(self) -> bool:
        """A season of nothing but races has no nets to show."""
        games = [game for night in self.nights for game in night.games]
        return not games or any(game.for_chips for game in games)

    def rivalries(self, person: int) -> list[Rivalry]:
        """The person's head-to-head records, most frequent opponent first."""
        met: defaultdict[int, list[int]] = defaultdict(lambda: [0, 0, 0])
        for game in (game for night in self.nights for game in night.games):
            merits = {finish.person: finish.merit for finish in reversed(game.finishes)}
            if mine := merits.pop(person, None):
                for other, theirs in merits.items():
                    met[other][(mine <= theirs) + (mine < theirs)] += 1
        rivalries = (Rivalry(self.faces[other], *counts) for other, counts in met.items())
        return sorted(rivalries, key=lambda it: (-it.games, it.face.id))

    def debts(self) -> list[Payment]:
        return square_up({line.face.who: line.net for line in self.lines})
