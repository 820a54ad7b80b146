"""A game's history, round by round. Players have the names that they had when it ended."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tables.friends.rules import ending
from tables.friends.rules.events import RoundPlayed, Undone
from tables.friends.rules.state import Lost, Options, Standings
from tables.rules.hand import NO_QUALI, Hand
from tables.rules.seating.state import SEATS, Seating, Who
from tables.rules.values import Chips, SeatId, Value, memoized


class PlayerRound(Value, frozen=True):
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
    # Derived from the round's RoundPlayed event.
    roll_off: int
    shared: bool
    doubled: bool
    stays: str | None

    @property
    def no_quali(self) -> bool:
        return self.hand.over and not self.hand.cooked and self.hand.score == NO_QUALI


class Record(Value, frozen=True, dict=True):
    options: Options
    standings: Standings
    rounds: tuple[tuple[PlayerRound, ...], ...]
    # Whether the game is over.
    final: bool

    @classmethod
    def of(
        cls, options: Options, played: Iterable[RoundPlayed], standings: Standings, *, final: bool
    ) -> "Record":
        people = {place.who.seat: place.who for place in standings.places}
        totals = dict.fromkeys(people, 0)
        # A lost turn scores 0, except that in a race a hand abandoned by leaving has no score.
        counted = ("away",) if standings.race else ("away", "left")
        rounds: list[tuple[PlayerRound, ...]] = []
        for round_ in played:
            parts = []
            for result in round_.results:
                seat, hand = result.who.seat, result.hand
                if seat not in people:
                    continue  # They left a race before they had a score in it.
                # A leaver's score is void in a pot game, but stays on a race's score sheet.
                score = NO_QUALI if result.lost and not standings.race else hand.score
                part = PlayerRound(
                    round_.number,
                    people[seat],
                    hand,
                    result.lost,
                    score if hand.over or result.lost in counted else None,
                    result.total,
                    change=result.total - totals[seat],
                    pot=round_.pot,
                    took_the_pot=round_.winner is not None and round_.winner.seat == seat,
                    roll_off=round_.roll_off,
                    shared=seat in round_.shares,
                    doubled=round_.bonus > 0,
                    stays=round_.stays,
                )
                totals[seat] = part.total
                parts.append(part)
            if round_.roll_off:
                rounds[-1] += tuple(parts)
            # The host may end a race before anybody has a score in its last round.
            elif any(part.score is not None for part in parts):
                rounds.append(tuple(parts))
        return cls(options, standings, tuple(rounds), final)

    @property
    def race(self) -> bool:
        return self.standings.race

    @property
    def top_players(self) -> list[Who]:
        """The players to show, best first: at most SEATS, preferring those with the most hands."""
        hands = Counter(part.who for part in self.parts)
        chosen = set(sorted(self.totals, key=lambda who: -hands[who])[:SEATS])
        return [who for who in self.totals if who in chosen]

    @property
    def parts(self) -> list[PlayerRound]:
        return [part for round_ in self.rounds for part in round_]

    @memoized
    def totals(self) -> dict[Who, int]:
        """Best first, leavers included."""
        return {place.who: place.total for place in self.standings.places}

    @property
    def returned(self) -> dict[Who, Chips]:
        """Antes that were still in the pot when the game ended."""
        last = {part.who: part.total for part in self.parts}
        gaps = {who: total - last.get(who, 0) for who, total in self.totals.items()}
        return {who: chips for who, chips in gaps.items() if chips}

    def course(self, who: Who) -> list[int]:
        """The player's total at the start and after each round. The last matches the standings."""
        totals = [0]
        for round_ in self.rounds[:-1]:
            theirs = (part.total for part in reversed(round_) if part.who.seat == who.seat)
            totals.append(next(theirs, totals[-1]))
        return [*totals, self.totals[who]]


def standings_so_far(
    played: Sequence[RoundPlayed], seating: Seating, options: Options
) -> Standings:
    """The standings of an unfinished game, as if the antes still in the pot were returned."""
    race = options.race
    totals: dict[SeatId, int] = {}
    pending: dict[SeatId, int] = {}
    for round_ in played:
        pending |= {result.who.seat: result.total for result in round_.results}
        if race or round_.winner or round_.shares:
            totals |= pending
            pending.clear()
    totals = dict.fromkeys(pending, 0) | totals
    rounds = sum(not round_.roll_off for round_ in played)
    leaders = ending.leaders(totals)
    if race:
        leaders = _past_the_post(played, options.target) or ending.leaders_present(totals, seating)
    return Standings(rounds, ending.ranked(seating, totals, leaders), race, leaders)


def _past_the_post(played: Sequence[RoundPlayed], target: int) -> frozenset[SeatId]:
    """Those who led at the target as the last round ended, even if they have left since."""
    stayed = (each for round_ in played[-1:] for each in round_.results if each.lost != "left")
    return ending.leaders({each.who.seat: each.total for each in stayed if each.total >= target})


def without_the_undone(events: Iterable[RoundPlayed | Undone]) -> list[RoundPlayed]:
    played: list[RoundPlayed] = []
    for event in events:
        # An Undone drops the records of its round and all later ones. A RoundPlayed drops none,
        # because it is always later than those that remain.
        while played and (played[-1].number, played[-1].roll_off) >= (event.number, event.roll_off):
            played.pop()
        if isinstance(event, RoundPlayed):
            played.append(event)
    return played
