"""Playing a hand, in any game: roll, keep, and call a covered die."""

from typing import Annotated, Literal

from msgspec import Meta

from tables.rules.context import MoveContext
from tables.rules.hand import DICE, NO_QUALI, PERFECT, Hand
from tables.rules.seating.state import Who
from tables.rules.values import (
    Chips,
    Command,
    Event,
    Face,
    Faces,
    Refused,
    SeatId,
    Tagged,
    Translatable,
    Value,
)

Side = Literal["top", "bottom"]
Tie = Literal["push", "carry-over", "roll-off", "split"]


class Move(Command, frozen=True):
    """A move carries the position that its sender saw, and is refused in any other."""

    round: int
    seat: SeatId
    step: int


class Roll(Move, tag="Roll", frozen=True):
    pass


class Keep(Move, tag="Keep", frozen=True):
    faces: Annotated[Faces, Meta(max_length=DICE)]


class Call(Move, tag="Call", frozen=True):
    side: Side


class Rolled(Event, tag="Rolled", frozen=True):
    who: Who
    faces: Faces
    round: int
    roll: int


class LandedCovered(Event, tag="LandedCovered", frozen=True):
    who: Who


class Kept(Event, tag="Kept", frozen=True):
    who: Who
    faces: Faces


class Called(Event, tag="Called", frozen=True):
    who: Who
    side: Side
    face: Face
    round: int
    roll: int

    @property
    def top(self) -> Face:
        return _face_on_side(self.face, self.side)


class Contest(Tagged, tag="Contest", frozen=True):
    """A hand's place in a round for the pot, as it stood at the hand's last move."""

    ante: Chips
    pot: Chips
    # Those still in the round, and those of them who roll after this hand.
    players: int
    still_to_roll: int
    tied: bool
    # How many share the score to beat. None in older stored hands, which have only `tied`.
    leaders: int | None = None
    tie: Tie = "push"
    double_24: bool = False
    # A hand of a roll-off, whose `players` are those who tied. They go again if none qualifies.
    rolling_off: bool = False


class Wager(Tagged, tag="Wager", frozen=True):
    """The main bet on a hand against the dealer."""

    chips: Chips


class Race(Tagged, tag="Race", frozen=True):
    """A hand's place in a race, as it stood at the hand's last move."""

    # The points to the target. With equal turns it is 0 or less for someone who has reached it.
    needs: int
    # The same for each rival, in the order in which they roll after this hand.
    rivals: tuple[int, ...]
    # With equal turns, how many of them have yet to roll in this round. Otherwise None.
    still_to_roll: int | None = None

    @property
    def certain(self) -> int | None:
        """The lowest score that wins whatever the others then roll, if a hand can make it."""
        score = self.needs
        for place, rival in enumerate(self.rivals if self.still_to_roll is not None else ()):
            can_add = PERFECT if place < (self.still_to_roll or 0) else 0
            score = max(score, self.needs - rival + can_add + 1)
        return max(score, 0) if score <= PERFECT else None


PlayedFor = Contest | Wager | Race | None


class HandEnded(Event, tag="HandEnded", frozen=True):
    who: Who
    hand: Hand
    to_beat: int
    # If None, the hand is played against the score to beat or, without one, for points.
    played_for: PlayedFor = None
    # As in Terms, at the hand's last move.
    needs: int | None = None


MOVES = Roll | Keep | Call
MOVE_EVENTS = Rolled | LandedCovered | Kept | Called | HandEnded


class Terms(Value, frozen=True):
    """Whose hand it is, and what the game asks of it."""

    round: int
    who: Who
    to_beat: int = NO_QUALI
    tops_or_bottoms: bool = False
    played_for: PlayedFor = None
    # In a race: the lowest score that is certain to win it, if one hand can make that much.
    needs: int | None = None


def play(hand: Hand, move: Move, terms: Terms, context: MoveContext) -> Hand:
    if hand.over or (move.round, move.seat, move.step) != (terms.round, terms.who.seat, hand.step):
        raise Refused("The game has moved on since that tap.")
    match move:
        case Roll() if hand.step == 0:
            hand = _roll(hand, terms, context)
        case Keep(faces=faces) if hand.roll:
            hand = _keep(hand, faces, terms, context)
        case Call(side=side) if hand.covered:
            hand = _call(hand, side, terms, context)
        case _:
            raise Refused(_expected_move_message(hand))
    if hand.over:
        context.emit(HandEnded(terms.who, hand, terms.to_beat, terms.played_for, terms.needs))
    return hand


def _roll(hand: Hand, terms: Terms, context: MoveContext) -> Hand:
    if terms.tops_or_bottoms and hand.loose == 1:
        context.emit(LandedCovered(terms.who))
        return hand.but(covered=True)
    faces = _draw(hand, terms, context)
    context.emit(Rolled(terms.who, faces, terms.round, len(hand.keeps)))
    return hand.but(roll=faces).against(terms.to_beat)


def _keep(hand: Hand, faces: Faces, terms: Terms, context: MoveContext) -> Hand:
    hand = hand.keep(faces).against(terms.to_beat)
    context.emit(Kept(terms.who, faces))
    return hand if hand.over else _roll(hand, terms, context)


def _call(hand: Hand, side: Side, terms: Terms, context: MoveContext) -> Hand:
    (top,) = _draw(hand, terms, context)
    face = _face_on_side(top, side)
    context.emit(Called(terms.who, side, face, terms.round, len(hand.keeps)))
    return hand.but(covered=False, roll=(face,)).keep((face,)).against(terms.to_beat)


def _face_on_side(face: Face, side: Side) -> Face:
    return face if side == "top" else 7 - face


def _draw(hand: Hand, terms: Terms, context: MoveContext) -> Faces:
    return context.dice.roll(terms.round, terms.who.seat, len(hand.keeps), hand.loose)


def _expected_move_message(hand: Hand) -> str:
    if hand.covered:
        return Translatable("Call top or bottom.")
    return (
        Translatable("Pick the dice to keep.")
        if hand.roll
        else Translatable("Roll the dice first.")
    )
