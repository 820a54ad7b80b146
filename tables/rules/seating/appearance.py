"""How players look at a table: no two have the same label, and no two the same look."""

from collections.abc import Iterable
from itertools import count

from tables.rules.context import MoveContext
from tables.rules.parsing import appearances
from tables.rules.seating.commands import ResetName, UpdateProfile
from tables.rules.seating.events import NameReset, Renamed
from tables.rules.seating.state import AVATARS, COLOURS, Seat, Seating, Who
from tables.rules.values import SeatId


def update_profile(seating: Seating, command: UpdateProfile, context: MoveContext) -> Seating:
    """Ignores a colour or an avatar that would make the player look like somebody else."""
    seat_id = seating.owned_by(context.sender)
    seat = next((seat for seat in seating.present if seat.id == seat_id), None)
    if seat is None or seating.is_guest(seat.id):
        return seating
    who = seat.who
    if command.avatar:
        who = _recoloured(seating, who.but(avatar=command.avatar)) or who
    if command.colour and command.colour in free_colours(seating, who):
        who = who.but(colour=command.colour)
    seat = seat.but(who=who, language=command.language or seat.language)
    return rename(seating.with_seat(seat), seat, command.name or who.name, context)


def rename(seating: Seating, seat: Seat, name: str, context: MoveContext) -> Seating:
    if seat.who.name == name:
        return seating
    who = with_unique_label(seating, seat.who.but(name=name))
    context.emit(Renamed(seat.who, who))
    return seating.with_seat(seat.but(who=who))


def reset_name(seating: Seating, command: ResetName, context: MoveContext) -> Seating:
    """Also renames the player's guests, and seats they have left, which the standings show."""
    theirs = [seat for seat, owner in seating.owners.items() if owner == command.player]
    for seat_id in () if seating.one_phone else theirs:
        seating = _reset_name(seating, seat_id, command.name, context)
    return seating


def _reset_name(seating: Seating, seat_id: SeatId, name: str, context: MoveContext) -> Seating:
    who = with_unique_label(seating, seating.who(seat_id).but(name=name))
    context.emit(NameReset(who))
    if gone := seating.absent.get(seat_id):
        return seating.but(absent=seating.absent | {seat_id: gone.but(who=who)})
    seat = next(seat for seat in seating.present if seat.id == seat_id)
    return seating.with_seat(seat.but(who=who))


class Labels:
    """Numbers people, so that no two of their labels are the same or look the same."""

    def __init__(self, others: Iterable[Who] = ()) -> None:
        self._taken = {look for who in others for look in appearances(who.label)}
        self._last_number: dict[str, int] = {}

    def give(self, who: Who) -> Who:
        numbered = (who.but(number=n) for n in count(self._last_number.get(who.name, 0) + 1))
        who = next(each for each in numbered if self._taken.isdisjoint(appearances(each.label)))
        self._taken |= appearances(who.label)
        self._last_number[who.name] = who.number
        return who


def with_unique_label(seating: Seating, who: Who) -> Who:
    """Returns `who` with the lowest number that makes its label unique at the table."""
    return Labels(seating.who(seat) for seat in seating.owners if seat != who.seat).give(who)


def renumbered(seating: Seating) -> Seating:
    """Renumbers duplicate names, seated players first. Use it only while nobody has a score."""
    give = Labels().give
    return seating.but(
        seats=tuple(seat.but(who=give(seat.who)) for seat in seating.seats),
        absent={seat: gone.but(who=give(gone.who)) for seat, gone in seating.absent.items()},
    )


def free_colours(seating: Seating, who: Who) -> list[str]:
    """The colours in which this player would look like nobody else who is seated."""
    return [
        colour
        for colour in COLOURS
        if seating.looks.get(seating.look(who.but(colour=colour)), who.seat) == who.seat
    ]


def distinct(seating: Seating, who: Who) -> Who:
    """Returns `who`, with another colour or avatar if a seated player has the same look."""
    choices = (who, *(who.but(avatar=avatar) for avatar in AVATARS))
    unique = filter(None, (_recoloured(seating, choice) for choice in choices))
    # Only bots can run out of looks, as all bots of one strength have the same face.
    return next(unique, who.but(colour=COLOURS[who.seat % len(COLOURS)]))


def _recoloured(seating: Seating, who: Who) -> Who | None:
    free = free_colours(seating, who)
    if who.colour in free:
        return who
    return who.but(colour=free[0]) if free else None
