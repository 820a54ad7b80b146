"""A party, and the five phases that it goes through."""

from typing import Literal, Self

from tables.party.rules.scores import Score, Standings, places_of
from tables.party.rules.stakes import Stakes, stakes_of
from tables.rules.game import TableState
from tables.rules.hand import Hand, Variant
from tables.rules.seating.readiness import FEWEST_PLAYERS
from tables.rules.seating.state import Seat
from tables.rules.values import SeatId, Seconds, Tagged, Value, memoized
from tables.rules.waits import Wait

MOST_PLAYERS = 100

Length = Literal[5, 10, 20]
RoundClock = Literal[30, 45, 90]


class Options(Value, frozen=True):
    variant: Variant = Variant.ONE_FOUR
    rounds: Length = 10
    clock: RoundClock = 45


class Finish(Value, frozen=True):
    # By the wall clock, which an outage does not stop.
    at: Seconds
    # As the host's own clock will show it.
    hour: int
    minute: int
    # The year that begins then, if it is that year's first midnight.
    new_year: int | None = None


class Best(Value, frozen=True):
    seat: SeatId
    hand: Hand


class Lobby(Tagged, tag="Lobby", frozen=True):
    # Set once it has a Finish and enough players, and so will start by itself.
    not_before: Seconds | None = None


class Round(Tagged, tag="Round", frozen=True):
    last: bool
    ends_at: Seconds
    hands: dict[SeatId, Hand]
    # Those whose hands are over, in the order that they came in.
    done: tuple[SeatId, ...] = ()
    best: Best | None = None


class Interval(Tagged, tag="Interval", frozen=True):
    """After a round. After the last, it is the countdown to the podium."""

    last: bool
    since: Seconds
    not_before: Seconds
    best: Best | None


class Reveal(Tagged, tag="Reveal", frozen=True):
    """The greeting, and then third and second place in turn."""

    standings: Standings
    greeted: bool
    # The best place that has been revealed, or None while the greeting shows.
    place: int | None
    until: Seconds


class Podium(Tagged, tag="Podium", frozen=True):
    standings: Standings
    # Whether the room was greeted at the time of the Finish.
    greeted: bool


class Party(TableState, frozen=True):
    options: Options = Options()
    phase: Lobby | Round | Interval | Reveal | Podium = Lobby()
    # The number of rounds completed in this game.
    played: int = 0
    scores: dict[SeatId, Score] = {}
    finish: Finish | None = None
    # How far table time was behind the wall clock at the last command.
    behind: Seconds = 0
    # Those who chose, as the host, only to run the party and to play no hands.
    runners: frozenset[SeatId] = frozenset()
    next_reaction_at: Seconds = 0
    # The rules as each host last changed them.
    chosen: dict[SeatId, Options] = {}

    @property
    def in_play(self) -> bool:
        return isinstance(self.phase, Round)

    @property
    def under_way(self) -> bool:
        return isinstance(self.phase, Round | Interval)

    @property
    def counting_down(self) -> bool:
        """Whether the last round is over, and no place has been revealed yet."""
        return isinstance(self.phase, Interval) and self.phase.last

    @property
    def takes_claims(self) -> bool:
        return True

    @property
    def round_number(self) -> int:
        """The number of the round in play, or else of the last one played."""
        return self.played + self.in_play

    @memoized
    def players(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seating.seats if seat.id not in self.runners)

    @property
    def last_bot(self) -> SeatId:
        """AddBot's stamp. The last seat would not do, as it changes whenever someone arrives."""
        return next((seat.id for seat in reversed(self.players) if seat.who.bot), SeatId(0))

    @property
    def has_enough_players(self) -> bool:
        return len(self.players) >= FEWEST_PLAYERS

    @memoized
    def ranked(self) -> dict[SeatId, Score]:
        """Someone who leaves keeps their place. Someone who is removed has none."""
        kicked = self.seating.kicked
        return {seat: score for seat, score in self.scores.items() if seat not in kicked}

    @memoized
    def places(self) -> dict[SeatId, int]:
        return places_of(self.ranked)

    @property
    def standings(self) -> Standings:
        """The standings if the game ended now, without the round in play or anyone yet to roll."""
        scores = {seat: score for seat, score in self.ranked.items() if score.has_rolled}
        return Standings(scores, self.played, doubled=self.counting_down)

    @memoized
    def stakes(self) -> Stakes | None:
        """Only in the last round."""
        phase = self.phase
        return (
            stakes_of(self.ranked, phase.hands) if isinstance(phase, Round) and phase.last else None
        )

    def hand_of(self, seat: SeatId | None) -> Hand | None:
        return self.phase.hands.get(seat) if seat and isinstance(self.phase, Round) else None

    def has_hand_to_play(self, seat: SeatId) -> bool:
        hand = self.hand_of(seat)
        return hand is not None and not hand.over

    @property
    def waits(self) -> list[Wait]:
        if not isinstance(round_ := self.phase, Round):
            return []
        playing = filter(self.has_hand_to_play, round_.hands)
        return [Wait(seat, "turn", round_.ends_at) for seat in playing]

    def with_runners(self, runners: frozenset[SeatId]) -> Self:
        seating = self.seating.but(size=MOST_PLAYERS + len(runners))
        return self.but(runners=runners, seating=seating)
