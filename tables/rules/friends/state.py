"""A table of friends in each of its three phases."""

from typing import Literal

from tables.rules.game import TableState
from tables.rules.hand import NO_QUALI, Hand, Variant
from tables.rules.seating.state import Stage, Who
from tables.rules.values import Chips, SeatId, Seconds, Tagged, Value, remembered

ANTES = range(1, 501)
TARGETS = range(25, 501)

Lost = Literal["away", "left"]


class Options(Value, frozen=True):
    ante: Chips = 10
    variant: Variant = Variant.ONE_FOUR
    tops_or_bottoms: bool = False
    race: bool = False
    target: int = 100
    equal_turns: bool = False


class Standing(Value, frozen=True):
    """`total` is a net in the pot game, and points in a race."""

    who: Who
    total: int


class Standings(Value, frozen=True):
    """How a game ended, best first."""

    rounds: int
    places: tuple[Standing, ...]
    race: bool = False
    winners: frozenset[SeatId] = frozenset()


class WaitingRoom(Tagged, frozen=True):
    """Before a game, and after one: each reader stays with the standings until they play again."""

    standings: Standings | None = None
    readers: frozenset[SeatId] = frozenset()


class Turn(Value, frozen=True, dict=True):
    seat: SeatId
    hand: Hand
    lost: Lost | None = None

    @remembered
    def score(self) -> int:
        return NO_QUALI if self.lost else self.hand.score

    @remembered
    def over(self) -> bool:
        return self.lost is not None or self.hand.over


class Round(Tagged, frozen=True, dict=True):
    number: int
    turns: tuple[Turn, ...]
    move_by: Seconds | None = None

    @remembered
    def current(self) -> Turn | None:
        return next((turn for turn in self.turns if not turn.over), None)

    @remembered
    def still_in(self) -> tuple[SeatId, ...]:
        return tuple(turn.seat for turn in self.turns if turn.lost != "left")

    @remembered
    def to_beat(self) -> int:
        """The best score so far, or 0 while there is none."""
        return max(turn.score for turn in self.turns)

    @remembered
    def leaders(self) -> tuple[SeatId, ...]:
        best = self.to_beat
        return tuple(turn.seat for turn in self.turns if best and turn.score == best)

    @property
    def untouched(self) -> bool:
        return not any(turn.hand.step for turn in self.turns)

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
    """The round just played. A push has no winner, and nor has a round of a race."""

    played: Round
    winner: SeatId | None = None
    won: Chips = 0
    proposal: Proposal | None = None


class FriendsTable(TableState, frozen=True):
    options: Options = Options()
    phase: WaitingRoom | Round | BetweenRounds = WaitingRoom()
    starter: SeatId = SeatId(1)
    nets: dict[SeatId, Chips] = {}
    # The pot, by who put it in: a leaver's ante goes back to them if the game ends first.
    stakes: dict[SeatId, Chips] = {}
    # A race's scores, a row for each round, and those who tied for the win and play on.
    sheet: tuple[dict[SeatId, int], ...] = ()
    tied_for_it: frozenset[SeatId] = frozenset()

    @property
    def stage(self) -> Stage:
        phase, race = self.phase, self.options.race
        if isinstance(phase, WaitingRoom):
            return Stage.WAITING_ROOM
        if isinstance(phase, BetweenRounds):
            return Stage.INTERVAL if race else Stage.BETWEEN_ROUNDS
        # A race never stops by itself, so the host's chance is before the first roll, or a pause.
        return Stage.INTERVAL if race and (phase.untouched or self.seating.paused) else Stage.ROUND

    @property
    def in_play(self) -> bool:
        return isinstance(self.phase, Round)

    @property
    def turn(self) -> Turn | None:
        return self.phase.current if isinstance(self.phase, Round) else None

    @property
    def round_number(self) -> int:
        match self.phase:
            case Round(number=number) | BetweenRounds(played=Round(number=number)):
                return number
        return 0

    def has_hand_to_play(self, seat: SeatId) -> bool:
        turn = self.phase.turn(seat) if isinstance(self.phase, Round) else None
        return turn is not None and not turn.over

    @property
    def totals(self) -> dict[SeatId, int]:
        """The nets or the points of all who have played in this game."""
        if not self.options.race:
            return self.nets
        return {seat: self.points(seat) for row in self.sheet for seat in row}

    def points(self, seat: SeatId) -> int:
        return sum(row.get(seat, 0) for row in self.sheet)

    @property
    def pot(self) -> Chips:
        return sum(self.stakes.values())

    def net(self, seat: SeatId) -> Chips:
        return self.nets.get(seat, 0)
