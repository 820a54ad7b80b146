"""The state of a dealer table. The solo game uses the same state, with a single seat."""

from typing import Self

from dealer.rules.bets import Bet, Bets
from tables.rules.game import TableState
from tables.rules.hand import Hand
from tables.rules.seating.readiness import unready
from tables.rules.seating.state import DEALER_NAME, Stage, Who
from tables.rules.values import Chips, Faces, SeatId, Seconds, Value
from tables.rules.waits import Wait

DEALER = Who(SeatId(0), str(DEALER_NAME), "onyx")


class Purse(Value, frozen=True):
    """A seat's wallet balance as of the table's last command. It is for display only."""

    chips: Chips
    may_top_up: bool


class Play(Value, frozen=True):
    """One player's part in a round."""

    seat: SeatId
    bets: Bets
    move_by: Seconds | None
    hand: Hand = Hand()
    first_roll: Faces = ()
    gains: dict[Bet, Chips] = {}
    # Consecutive moves made automatically because the player ran out of time.
    missed: int = 0
    left: bool = False
    # Bets edited since this round ended. Their spots no longer show this round's outcome.
    changed: frozenset[Bet] = frozenset()

    @property
    def over(self) -> bool:
        return self.left or self.hand.over

    @property
    def open_stakes(self) -> dict[Bet, Chips]:
        return {bet: stake for bet, stake in self.bets.stakes.items() if bet not in self.gains}

    @property
    def gain(self) -> Chips:
        return sum(self.gains.values())


class Round(Value, frozen=True):
    plays: dict[SeatId, Play]
    dealer: Hand = Hand()
    dealer_moves_at: Seconds | None = None
    over: bool = False

    @property
    def dealers_turn(self) -> bool:
        return self.dealer_moves_at is not None


class DealerTable(TableState, frozen=True):
    bets: dict[SeatId, Bets] = {}
    purses: dict[SeatId, Purse] = {}
    nets: dict[SeatId, Chips] = {}
    # The round being played, or the last one.
    round: Round = Round({}, over=True)
    starts_at: Seconds | None = None

    @property
    def stage(self) -> Stage:
        return Stage.BETWEEN_ROUNDS if self.round.over else Stage.ROUND

    @property
    def in_play(self) -> bool:
        return not self.round.over

    def has_hand_to_play(self, seat: SeatId) -> bool:
        play = self.round.plays.get(seat)
        return play is not None and not play.over

    @property
    def waits(self) -> list[Wait]:
        """Between rounds, nobody is waited for until somebody else is ready."""
        if self.starts_at is not None:
            seats = unready(self.seating, self.stage)
            return [Wait(seat.id, "ready", self.starts_at) for seat in seats]
        plays = self.round.plays.values()
        return [Wait(play.seat, "turn", play.move_by) for play in plays if not play.over]

    def bets_of(self, seat: SeatId) -> Bets:
        return self.bets.get(seat, Bets())

    def play_of(self, seat: SeatId) -> Play | None:
        """Someone who left in this round and came back has no part in it."""
        play = self.round.plays.get(seat)
        return None if play is None or play.left else play

    def with_play(self, play: Play) -> Self:
        return self.but(round=self.round.but(plays=self.round.plays | {play.seat: play}))

    def seen_by(self, seat: SeatId | None) -> Self:
        return self.but(purses={own: purse for own, purse in self.purses.items() if own == seat})
