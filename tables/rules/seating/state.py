"""The people at a table."""

from collections.abc import Container
from enum import Enum, StrEnum, auto
from typing import Literal

from tables.rules.values import PlayerId, Refused, SeatId, Seconds, Translatable, Value, memoized

SEATS = 12
COLOURS = (
    *("ivory", "sky", "amber", "plum", "rose", "mint"),
    *("ruby", "cobalt", "lemon", "onyx", "coral", "lime"),
)
# A player who has chosen no avatar gets the one at the same index as their colour.
AVATARS = (
    *("otter", "bear", "cat", "owl", "frog", "raven"),
    *("hare", "fox", "bat", "moth", "wolf", "panda"),
)

# Names that the site gives.
FORGOTTEN = Translatable("Someone")
DEALER_NAME = Translatable("The dealer")
NUMBERED = Translatable("Player {number}")

AWAY_MINUTES = (1, 2, 5)
# A player is new to the game until they have finished this many hands.
FIRST_HANDS = 5
# Owns every bot's seat. No cookie hashes to it.
NOBODY = PlayerId("bot")

Absence = Literal[
    "left",
    "kicked",
    "removed",
    "turned down",
    "lapsed",
    "away",
    "claim refused",
    "claim lapsed",
    "claim void",
    # After a claim, "moved" marks the claimant's old id, "displaced" the old player's new one.
    "moved",
    "displaced",
]
Strength = Literal["casual", "sharp", "perfect"]


class Kind(StrEnum):
    """Who runs a table, and how a visitor gets a seat at it. It never changes."""

    # Once the game has started, a visitor must ask the host.
    HOSTED = "hosted"
    # It has a host, but anyone except a kicked player sits down at any time.
    WALK_IN = "walk-in"
    # Anyone sits down, and it runs by the clock. Its `host` is only a seat to draw the felt from.
    OPEN = "open"
    # One browser's own game. Nobody else gets in, and it waits for its player for ever.
    SOLO = "solo"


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
    avatar: str = ""

    @property
    def face(self) -> str:
        """The picture to show. Each strength of bot has its own, which no person can choose."""
        return self.bot or self.avatar or AVATARS[COLOURS.index(self.colour)]

    @property
    def label(self) -> str:
        return self.name if self.number == 1 else f"{self.name} ({self.number})"


class Seat(Value, frozen=True):
    who: Who
    # When its last socket closed.
    offline_since: Seconds | None = None
    ready: bool = False
    ready_by: Seconds | None = None
    sitting_out: bool = False
    # At an open table: when a player who is sitting out loses the seat.
    kept_until: Seconds | None = None
    # While this is set the seat has no socket, but still counts as online.
    grace_until: Seconds | None = None
    # For how many more hands its player counts as new to the game.
    newcomer_for: int = 0
    # What its player reads, if that is known. A party greets its guests in theirs.
    language: str = ""

    @property
    def id(self) -> SeatId:
        return self.who.seat

    @property
    def connected(self) -> bool:
        return self.offline_since is None

    @property
    def online(self) -> bool:
        """Rules and screens use this, not `connected`, so that a reload is not an absence."""
        return self.offline_since is None or self.grace_until is not None

    @property
    def public(self) -> "Seat":
        """It says only whether the seat is online."""
        return self.but(offline_since=None if self.online else 0, grace_until=None)


class Request(Value, frozen=True):
    seat: Seat
    lapses_at: Seconds
    # The seat that they say is theirs, if they are not asking for a new one.
    claims: SeatId | None = None


class Absentee(Value, frozen=True):
    who: Who
    why: Absence


class HostClock(Value, frozen=True):
    """How long a host who is offline has left. It is stopped unless it has a `since`."""

    left: Seconds
    since: Seconds | None = None


class Seating(Value, frozen=True, dict=True):
    """Every seat id in `owners` is in exactly one of `seats`, `requests` and `absent`.

    A browser may play several seats. One of them is their *holder*, which says Ready, votes and
    hosts for all, and the others are its *guests*. When the whole game is on one phone, every
    person is a guest of the host's seat, the host included.
    """

    kind: Kind
    host: SeatId
    moved_at: Seconds
    owners: dict[SeatId, PlayerId] = {}
    seats: tuple[Seat, ...] = ()
    requests: tuple[Request, ...] = ()
    absent: dict[SeatId, Absentee] = {}
    # The seat ids that have ever been seated. A mere request has an id too, but is not here.
    have_sat: frozenset[SeatId] = frozenset()
    kicked: frozenset[SeatId] = frozenset()
    private: bool = False
    # Set by a moderator. Unlike `private`, the host cannot undo it.
    unlisted: bool = False
    closed: bool = False
    away_after: Seconds = 60 * AWAY_MINUTES[0]
    paused_at: Seconds | None = None
    # Counts the times that Ready was cleared, so that a Ready sent before then is refused.
    ready_check: int = 0
    # Maps each guest's seat, present or not, to its holder's.
    guests: dict[SeatId, SeatId] = {}
    host_clock: HostClock | None = None
    # For each granted claim, oldest first: the old player's new id, and the seat they lost.
    displaced: dict[SeatId, SeatId] = {}
    size: int = SEATS

    @memoized
    def public(self) -> "Seating":
        """Without the owners, or the times that affect no screen. So a reload redraws nobody."""
        return self.but(
            owners={},
            moved_at=0,
            host_clock=None,
            seats=tuple(seat.public for seat in self.seats),
            requests=tuple(request.but(seat=request.seat.public) for request in self.requests),
        )

    def moved(self, now: Seconds) -> "Seating":
        """Notes a move. Most change nothing else here, so all that is memoized is kept."""
        moved = self.but(moved_at=now)
        vars(moved).update(vars(self))
        return moved

    def after_a_round(self) -> "Seating":
        """Counts a hand for each newcomer who is playing."""
        seating = self
        for seat in self.playing:
            if seat.newcomer_for:
                seating = seating.with_seat(seat.but(newcomer_for=seat.newcomer_for - 1))
        return seating

    @memoized
    def order(self) -> tuple[SeatId, ...]:
        return tuple(seat.id for seat in self.seats)

    @memoized
    def playing(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.sitting_out)

    @memoized
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.who.bot)

    @memoized
    def holders(self) -> tuple[Seat, ...]:
        """One seat for each browser that is at the table."""
        return tuple(seat for seat in self.people if self.holder(seat.id) == seat.id)

    @property
    def solo(self) -> bool:
        return self.kind is Kind.SOLO

    @property
    def hostless(self) -> bool:
        return self.kind is Kind.OPEN

    @property
    def one_phone(self) -> bool:
        return self.is_guest(self.host)

    @memoized
    def untimed(self) -> bool:
        """Nobody is hurried in a game of their own, and nor is a newcomer among bots."""
        playing = [seat for seat in self.holders if not seat.sitting_out]
        return self.solo or (len(playing) == 1 and playing[0].newcomer_for > 0)

    @property
    def uses_ready(self) -> bool:
        """One browser has nobody to wait for, and an open table goes on by the clock."""
        return self.kind in (Kind.HOSTED, Kind.WALK_IN)

    @property
    def named_host(self) -> SeatId | None:
        """The seat that players are told is the host's."""
        return self.host if self.uses_ready else None

    @property
    def deputy(self) -> SeatId | None:
        """Who would take over as host: the next holder who is online and not sitting out."""
        able = {seat.id for seat in self.holders if seat.online and not seat.sitting_out}
        return next(iter(self.round_from(self.host, among=able - {self.host})), None)

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def listed(self) -> bool:
        return not (self.private or self.unlisted or self.closed)

    @property
    def next_seat_id(self) -> SeatId:
        return SeatId(len(self.owners) + 1)

    @memoized
    def present(self) -> tuple[Seat, ...]:
        """Those seated and those asking to be."""
        return (*self.seats, *(request.seat for request in self.requests))

    @property
    def taken(self) -> int:
        """How many seats a visitor cannot have. At an open table the bots give way."""
        return len(self.people if self.hostless else self.seats)

    @property
    def full(self) -> bool:
        return self.taken >= self.size

    @memoized
    def _whos(self) -> dict[SeatId, Who]:
        return {seat.id: seat.who for seat in self.present}

    @memoized
    def looks(self) -> dict[tuple[str, str], SeatId]:
        return {self.look(seat.who): seat.id for seat in self.seats}

    def look(self, who: Who) -> tuple[str, str]:
        """What no two seats share: the colour, and the face too if seats outnumber colours."""
        return who.colour, who.face if self.size > len(COLOURS) else ""

    @memoized
    def _present_by_owner(self) -> dict[PlayerId | None, SeatId]:
        return {self.owners.get(seat.id): self.holder(seat.id) for seat in reversed(self.present)}

    def owned_by(self, player: PlayerId | None) -> SeatId | None:
        if player is None:
            return None
        return self._present_by_owner.get(player) or self._absent_by_owner.get(player)

    @memoized
    def _absent_by_owner(self) -> dict[PlayerId | None, SeatId]:
        """The latest counts, because a claimant also owns their earlier id."""
        return {self.owners.get(seat_id): self.holder(seat_id) for seat_id in self.absent}

    def holder(self, seat_id: SeatId) -> SeatId:
        """A guest's holder. Any other seat is its own holder."""
        return self.guests.get(seat_id, seat_id)

    def held_by(self, seat_id: SeatId) -> tuple[SeatId, ...]:
        """A holder's seat and those of its seated guests, in playing order."""
        if not self.guests:
            return (seat_id,)
        return tuple(seat for seat in self.order if self.holder(seat) == seat_id)

    def former_owners(self, seat_id: SeatId) -> tuple[PlayerId, ...]:
        """The players who had this seat before it was claimed, latest first."""
        lost_by = (new_id for new_id, lost in reversed(self.displaced.items()) if lost == seat_id)
        return tuple(self.owners[new_id] for new_id in lost_by)

    def is_guest(self, seat_id: SeatId) -> bool:
        """Whether the seat was added by name at this table, and is not a player's own."""
        return seat_id in self.guests

    def is_host(self, seat_id: SeatId) -> bool:
        return seat_id == self.host and not self.hostless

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
        if self.hostless:
            raise Refused("Only a host can do that, and this table has none.")
        if seat.id != self.host:
            raise Refused("Only the host can do that.")
        return seat

    def round_from(self, first: SeatId, among: Container[SeatId]) -> tuple[SeatId, ...]:
        """The seats in `among`, in playing order, starting at `first` or the next after it."""
        start = self.order.index(first)
        return tuple(seat for seat in self.order[start:] + self.order[:start] if seat in among)

    def without_request(self, request: Request) -> "Seating":
        return self.but(requests=tuple(other for other in self.requests if other != request))

    def with_seat(self, new: Seat) -> "Seating":
        """Replace one seat, whether its player is seated or asking."""
        return self.but(
            seats=tuple(new if seat.id == new.id else seat for seat in self.seats),
            requests=tuple(
                request.but(seat=new) if request.seat.id == new.id else request
                for request in self.requests
            ),
        )
