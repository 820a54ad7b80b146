"""A pot table in each of its three phases."""

from typing import ClassVar, Literal

from tables.rules.game import TableState
from tables.rules.hand import NO_QUALI, Hand, Variant
from tables.rules.seating.state import Stage, Who
from tables.rules.values import Chips, SeatId, Seconds, Tagged, Value

ANTES = range(1, 501)


class Options(Value, frozen=True):
    ante: Chips = 10
    variant: Variant = Variant.ONE_FOUR
    tops_or_bottoms: bool = False


class Standing(Value, frozen=True):
    who: Who
    net: Chips


class Standings(Value, frozen=True):
    """How a game ended, best first."""

    rounds: int
    places: tuple[Standing, ...]


class WaitingRoom(Tagged, frozen=True):
    """Before a game, and after one: each reader stays with the standings until they play again."""

    stage: ClassVar = Stage.WAITING_ROOM
    standings: Standings | None = None
    readers: frozenset[SeatId] = frozenset()


class Turn(Value, frozen=True):
    seat: SeatId
    hand: Hand
    lost: Literal["away", "left"] | None = None

    @property
    def score(self) -> int:
        return NO_QUALI if self.lost else self.hand.score

    @property
    def over(self) -> bool:
        return self.lost is not None or self.hand.over


class Round(Tagged, frozen=True):
    stage: ClassVar = Stage.ROUND
    number: int
    turns: tuple[Turn, ...]
    move_by: Seconds

    @property
    def current(self) -> Turn | None:
        return next((turn for turn in self.turns if not turn.over), None)

    @property
    def still_in(self) -> tuple[SeatId, ...]:
        return tuple(turn.seat for turn in self.turns if turn.lost != "left")

    @property
    def to_beat(self) -> int:
        """The best score so far, or 0 while there is none."""
        return max(turn.score for turn in self.turns)

    @property
    def leaders(self) -> tuple[SeatId, ...]:
        best = self.to_beat
        return tuple(turn.seat for turn in self.turns if best and turn.score == best)

    def turn(self, seat: SeatId | None) -> Turn | None:
        return next((turn for turn in self.turns if turn.seat == seat), None)

    def with_turn(self, new: Turn) -> "Round":
        return self.but(turns=tuple(new if turn.seat == new.seat else turn for turn in self.turns))


class Proposal(Value, frozen=True):
    by: SeatId
    ante: Chips
    agreed: frozenset[SeatId]
    lapses_at: Seconds


class BetweenRounds(Tagged, frozen=True):
    """The round just played. After a push there is no winner, and nothing was won."""

    stage: ClassVar = Stage.BETWEEN_ROUNDS
    played: Round
    winner: SeatId | None
    won: Chips
    proposal: Proposal | None = None


class PotTable(TableState, frozen=True):
    options: Options = Options()
    phase: WaitingRoom | Round | BetweenRounds = WaitingRoom()
    # Names the dice and stamps the moves. Lows goes takes one too, and a new game never reuses one.
    round_id: int = 0
    starter: SeatId = SeatId(1)
    nets: dict[SeatId, Chips] = {}
    # The pot, by who put it in: a leaver's ante goes back to them if the game ends first.
    stakes: dict[SeatId, Chips] = {}

    @property
    def pot(self) -> Chips:
        return sum(self.stakes.values())

    def net(self, seat: SeatId) -> Chips:
        return self.nets.get(seat, 0)
