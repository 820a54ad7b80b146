"""The people at a table."""

from collections.abc import Container
from enum import Enum, auto
from typing import Literal

from tables.rules.values import PlayerId, Refused, SeatId, Seconds, Value, remembered

SEATS = 12
COLOURS = (
    *("ivory", "sky", "amber", "plum", "rose", "mint"),
    *("ruby", "cobalt", "lemon", "onyx", "coral", "lime"),
)

AWAY_MINUTES = (1, 2, 5)
# Owns every bot's seat. No cookie hashes to it.
NOBODY = PlayerId("bot")

Absence = Literal["left", "kicked", "removed", "turned down", "lapsed"]
Strength = Literal["casual", "sharp", "perfect"]


class Stage(Enum):
    """As much as the seating needs to know of the game."""

    WAITING_ROOM = auto()
    ROUND = auto()
    BETWEEN_ROUNDS = auto()
    # Between the rounds of a game that has no Ready.
    INTERVAL = auto()


class Who(Value, frozen=True):
    """How a seat is shown. The second Sam at a table has the number 2."""

    seat: SeatId
    name: str
    colour: str
    number: int = 1
    bot: Strength | None = None

    @property
    def label(self) -> str:
        return self.name if self.number == 1 else f"{self.name} ({self.number})"


class Seat(Value, frozen=True):
    who: Who
    offline_since: Seconds | None = None
    ready: bool = False
    ready_by: Seconds | None = None
    sitting_out: bool = False

    @property
    def id(self) -> SeatId:
        return self.who.seat

    @property
    def online(self) -> bool:
        return self.offline_since is None


class Request(Value, frozen=True):
    seat: Seat
    lapses_at: Seconds


class Absentee(Value, frozen=True):
    who: Who
    why: Absence


class Seating(Value, frozen=True, dict=True):
    """Every seat id in `owners` is in exactly one of `seats`, `requests` and `absent`."""

    host: SeatId
    moved_at: Seconds
    owners: dict[SeatId, PlayerId] = {}
    seats: tuple[Seat, ...] = ()
    requests: tuple[Request, ...] = ()
    absent: dict[SeatId, Absentee] = {}
    # Someone who only asked to join has a seat's number too, but never sat down in it.
    have_sat: frozenset[SeatId] = frozenset()
    kicked: frozenset[SeatId] = frozenset()
    private: bool = False
    # One browser's own game: nobody else gets in, and it waits for its player for ever.
    solo: bool = False
    # A solo table at which that browser plays for everybody.
    one_phone: bool = False
    # Anyone but a kicked player sits down at any time, without asking.
    walk_in: bool = False
    # By a moderator, so that the host cannot list it again.
    unlisted: bool = False
    closed: bool = False
    away_after: Seconds = 60 * AWAY_MINUTES[0]
    paused_at: Seconds | None = None
    # Counts the times that Ready was cleared, so that a Ready meant for other terms is stale.
    ready_check: int = 0

    @remembered
    def order(self) -> tuple[SeatId, ...]:
        return tuple(seat.id for seat in self.seats)

    @remembered
    def playing(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.sitting_out)

    @remembered
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.who.bot)

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def listed(self) -> bool:
        return not (self.private or self.unlisted or self.closed)

    @property
    def next_seat_id(self) -> SeatId:
        return SeatId(len(self.owners) + 1)

    @remembered
    def present(self) -> tuple[Seat, ...]:
        """Those seated and those asking to be."""
        return (*self.seats, *(request.seat for request in self.requests))

    @property
    def full(self) -> bool:
        return len(self.seats) >= SEATS

    @remembered
    def _whos(self) -> dict[SeatId, Who]:
        return {seat.id: seat.who for seat in self.present}

    def owned_by(self, player: PlayerId | None) -> SeatId | None:
        seat_id = next((seat for seat, owner in self.owners.items() if owner == player), None)
        return self.host if seat_id and self.one_phone else seat_id

    def who(self, seat_id: SeatId) -> Who:
        if seat_id in self.absent:
            return self.absent[seat_id].who
        return self._whos[seat_id]

    def seat(self, seat_id: SeatId | None) -> Seat:
        if seat_id not in self.order:
            raise Refused("That player is not at the table.")
        return self.seats[self.order.index(seat_id)]

    def request(self, seat_id: SeatId | None) -> Request | None:
        return next((request for request in self.requests if request.seat.id == seat_id), None)

    def seat_of(self, player: PlayerId | None) -> Seat:
        """The sender's seat, for a command that needs one."""
        seat_id = self.owned_by(player)
        if seat_id is None or seat_id not in self.order:
            raise Refused("You have no seat at this table.")
        return self.seat(seat_id)

    def require_host(self, player: PlayerId | None) -> Seat:
        seat = self.seat_of(player)
        if seat.id != self.host:
            raise Refused("Only the host can do that.")
        return seat

    def round_from(self, first: SeatId, among: Container[SeatId]) -> tuple[SeatId, ...]:
        """Those seats in playing order, from `first` or the next of them after it."""
        start = self.order.index(first)
        return tuple(seat for seat in self.order[start:] + self.order[:start] if seat in among)

    def with_seat(self, new: Seat) -> "Seating":
        """Replace one seat, whether its player is seated or asking."""
        return self.but(
            seats=tuple(new if seat.id == new.id else seat for seat in self.seats),
            requests=tuple(
                request.but(seat=new) if request.seat.id == new.id else request
                for request in self.requests
            ),
        )
