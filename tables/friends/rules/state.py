"""A table of friends in each of its three phases."""

from collections import Counter
from typing import Literal

from tables.rules.bots import Pace
from tables.rules.game import TableState
from tables.rules.hand import NO_QUALI, Hand, Variant
from tables.rules.moves import Tie
from tables.rules.seating.readiness import enough_players, unready
from tables.rules.seating.state import Stage, Who
from tables.rules.values import Chips, SeatId, Seconds, Tagged, Value, memoized
from tables.rules.waits import Wait

ANTES = range(1, 501)
TARGETS = range(25, 501)

Lost = Literal["away", "left"]
# A pot game's number of rounds. With 0 it is open, and goes on until the host ends it.
Length = Literal[0, 5, 10, 20]


class Options(Value, frozen=True):
    ante: Chips = 10
    variant: Variant = Variant.ONE_FOUR
    tops_or_bottoms: bool = False
    race: bool = False
    target: int = 100
    equal_turns: bool = False
    tie: Tie = "push"
    double_24: bool = False
    length: Length = 0
    bots: Pace = "quick"
    real_dice: bool = False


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
    # True if the host ended the race early. `winners` are then those who were leading.
    cut_short: bool = False


class WaitingRoom(Tagged, tag="WaitingRoom", frozen=True):
    """Before or after a game. `readers` see the standings until they tap Play again."""

    standings: Standings | None = None
    readers: frozenset[SeatId] = frozenset()


class Turn(Value, frozen=True, dict=True):
    seat: SeatId
    hand: Hand
    lost: Lost | None = None

    @memoized
    def score(self) -> int:
        return NO_QUALI if self.lost else self.hand.score

    @memoized
    def over(self) -> bool:
        return self.lost is not None or self.hand.over


class Round(Tagged, tag="Round", frozen=True, dict=True):
    number: int
    turns: tuple[Turn, ...]
    move_by: Seconds | None = None
    # Which roll-off this is, or 0. `out` keeps the last turns of those who are not in it.
    roll_off: int = 0
    out: tuple[Turn, ...] = ()

    @memoized
    def current(self) -> Turn | None:
        return next((turn for turn in self.turns if not turn.over), None)

    @memoized
    def still_in(self) -> tuple[SeatId, ...]:
        return tuple(turn.seat for turn in self.turns if turn.lost != "left")

    @memoized
    def to_beat(self) -> int:
        """The best score so far, or 0 while there is none."""
        return max(turn.score for turn in self.turns)

    @memoized
    def leaders(self) -> tuple[SeatId, ...]:
        best = self.to_beat
        return tuple(turn.seat for turn in self.turns if best and turn.score == best)

    @property
    def untouched(self) -> bool:
        return not any(turn.hand.step or turn.hand.over for turn in self.turns)

    def turn(self, seat: SeatId | None) -> Turn | None:
        return next((turn for turn in self.turns if turn.seat == seat), None)

    def last_turn(self, seat: SeatId | None) -> Turn | None:
        """The seat's turn in this round or roll-off, or else the turn that eliminated it."""
        return next((turn for turn in (*self.turns, *self.out) if turn.seat == seat), None)

    def with_turn(self, new: Turn) -> "Round":
        return self.but(turns=tuple(new if turn.seat == new.seat else turn for turn in self.turns))


class Proposal(Value, frozen=True):
    by: SeatId
    ante: Chips
    agreed: frozenset[SeatId]
    lapses_at: Seconds
    # Ready clocks stop during the vote. These are the seconds that each had left.
    ready_clocks: dict[SeatId, Seconds] = {}


class BetweenRounds(Tagged, tag="BetweenRounds", frozen=True):
    """The round just played. A push has no winner, and nor has a round of a race."""

    played: Round
    winner: SeatId | None = None
    won: Chips = 0
    proposal: Proposal | None = None
    # Each seat's share of a split pot, and the extra antes paid to a 1·4·24.
    shares: dict[SeatId, Chips] = {}
    bonus: Chips = 0
    # Whether this was the last round. Real dice have no `ends_at`, so Undo stays available.
    last: bool = False
    ends_at: Seconds | None = None


class Checkpoint(Value, frozen=True):
    """With real dice: the fields of a table that an entry can change, as they were before it."""

    phase: Round
    starter: SeatId
    nets: dict[SeatId, Chips]
    stakes: dict[SeatId, Chips]
    carried: int
    sheet: tuple[dict[SeatId, int], ...]
    tied_for_it: frozenset[SeatId]
    entered: Turn | None = None


class HouseRules(Value, frozen=True):
    options: Options
    away_minutes: int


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
    # How many times in a row the pot has carried over.
    carried: int = 0
    # Each seat's "Keep me ready" switch, if it has been set.
    keep_ready: dict[SeatId, bool] = {}
    # With real dice: the undo stack, and a counter of entries and undos that detects stale taps.
    checkpoints: tuple[Checkpoint, ...] = ()
    entry: int = 0
    # With real dice: the latest entry.
    entered: Turn | None = None
    # Whether the host has asked for the game to end once this round is over.
    last_round: bool = False
    # The house rules as each host last changed them.
    chosen: dict[SeatId, HouseRules] = {}

    @memoized
    def stage(self) -> Stage:
        phase, race = self.phase, self.options.race
        if isinstance(phase, WaitingRoom):
            return Stage.WAITING_ROOM
        if isinstance(phase, BetweenRounds):
            return Stage.INTERVAL if race or phase.last else Stage.BETWEEN_ROUNDS
        # A race has no break between rounds, so players may join or leave before a round's first
        # roll or during a pause. One phone cannot pause, so it allows changes at any time.
        open_to_change = phase.untouched or self.seating.paused or self.seating.solo
        return Stage.INTERVAL if race and open_to_change else Stage.ROUND

    @property
    def standings_on_show(self) -> Standings | None:
        """The standings for the big screen, until everyone online has tapped Play again."""
        if not isinstance(room := self.phase, WaitingRoom) or not room.readers:
            return None
        people = self.seating.people
        still_read = any(seat.online and seat.id in room.readers for seat in people)
        return room.standings if still_read or len(room.readers) == len(people) else None

    @property
    def in_play(self) -> bool:
        return isinstance(self.phase, Round)

    @property
    def has_dice(self) -> bool:
        return not self.options.real_dice

    @property
    def takes_claims(self) -> bool:
        return True

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(self.options, int(self.seating.away_after // 60))

    @property
    def rolling_off(self) -> bool:
        return isinstance(self.phase, Round) and self.phase.roll_off > 0

    def keeps_ready(self, seat: SeatId) -> bool:
        """The switch begins on among bots and one's own guests. It never turns itself on."""
        seating = self.seating
        others = (other for other in seating.have_sat if seating.holder(other) != seat)
        return self.keep_ready.get(seat, all(seating.who(other).bot for other in others))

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
    def waits(self) -> list[Wait]:
        if isinstance(self.phase, Round):
            return [Wait(self.turn.seat, "turn", self.phase.move_by)] if self.turn else []
        seats = unready(self.seating, self.stage) if enough_players(self.seating) else ()
        return [Wait(seat.id, "ready", seat.ready_by) for seat in seats]

    @property
    def totals(self) -> dict[SeatId, int]:
        """The nets or the points of all who have played in this game."""
        if not self.options.race:
            return self.nets
        points: Counter[SeatId] = Counter()
        for row in self.sheet:
            points.update(row)
        return dict(points)

    def points(self, seat: SeatId) -> int:
        return sum(row.get(seat, 0) for row in self.sheet)

    @property
    def pot(self) -> Chips:
        return sum(self.stakes.values())

    def net(self, seat: SeatId) -> Chips:
        return self.nets.get(seat, 0)
