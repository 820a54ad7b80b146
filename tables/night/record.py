"""A game, round by round, with everyone called what they were at its end."""

from collections.abc import Iterable, Sequence

from tables.rules.friends import ending
from tables.rules.friends.events import RoundPlayed
from tables.rules.friends.state import Lost, Options, Standings
from tables.rules.hand import NO_QUALI, Hand
from tables.rules.seating.state import Seating, Who
from tables.rules.values import Chips, SeatId, Value


class Go(Value, frozen=True):
    """One player's part in one round."""

    round: int
    who: Who
    hand: Hand
    lost: Lost | None
    # None if the round was decided before they could finish.
    score: int | None
    # Their net or their points after the round, and how far the round moved that.
    total: int
    change: int
    pot: Chips
    took_the_pot: bool

    @property
    def no_quali(self) -> bool:
        return self.hand.over and not self.hand.cooked and self.hand.score == NO_QUALI


class Record(Value, frozen=True):
    options: Options
    standings: Standings
    rounds: tuple[tuple[Go, ...], ...]
    # Whether the game is over.
    final: bool

    @classmethod
    def of(
        cls, options: Options, played: Iterable[RoundPlayed], standings: Standings, *, final: bool
    ) -> "Record":
        people = {place.who.seat: place.who for place in standings.places}
        totals = dict.fromkeys(people, 0)
        rounds = []
        for round_ in played:
            goes = []
            for result in round_.results:
                seat, hand = result.who.seat, result.hand
                # A leaver's score is dropped from a pot, but stays on a race's sheet.
                score = NO_QUALI if result.lost and not standings.race else hand.score
                go = Go(
                    round_.number,
                    people[seat],
                    hand,
                    result.lost,
                    score if hand.over or result.lost else None,
                    result.total,
                    change=result.total - totals[seat],
                    pot=round_.pot,
                    took_the_pot=round_.winner is not None and round_.winner.seat == seat,
                )
                totals[seat] = go.total
                goes.append(go)
            rounds.append(tuple(goes))
        return cls(options, standings, tuple(rounds), final)

    @property
    def race(self) -> bool:
        return self.standings.race

    @property
    def goes(self) -> list[Go]:
        return [go for round_ in self.rounds for go in round_]

    @property
    def totals(self) -> dict[Who, int]:
        """Best first, leavers included."""
        return {place.who: place.total for place in self.standings.places}

    @property
    def returned(self) -> dict[Who, Chips]:
        """Leavers' antes that were still in the pot when the game ended."""
        last = {go.who: go.total for go in self.goes}
        gaps = {who: total - last.get(who, 0) for who, total in self.totals.items()}
        return {who: chips for who, chips in gaps.items() if chips}

    def course(self, who: Who) -> list[int]:
        """Their total at the start and after each round. It ends where the standings do."""
        totals = [0]
        for round_ in self.rounds[:-1]:
            totals.append(next((go.total for go in round_ if go.who.seat == who.seat), totals[-1]))
        return [*totals, self.totals[who]]


def standings_so_far(played: Sequence[RoundPlayed], seating: Seating, *, race: bool) -> Standings:
    """For a game that nobody has ended. Every ante since the last pot was won would go back."""
    totals: dict[SeatId, int] = {}
    since: dict[SeatId, int] = {}
    for round_ in played:
        since |= {result.who.seat: result.total for result in round_.results}
        if race or round_.winner:
            totals = since.copy()
    totals = dict.fromkeys(since, 0) | totals
    leaders = ending.leaders(totals)
    return Standings(len(played), ending.ranked(seating, totals, leaders), race, leaders)
