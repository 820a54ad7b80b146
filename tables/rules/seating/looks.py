"""How players look at a table: no two have the same label, and no two the same colour."""

from itertools import count

from tables.rules.occasion import Occasion
from tables.rules.seating.commands import ResetName, Restyle
from tables.rules.seating.events import NameReset, Renamed
from tables.rules.seating.state import COLOURS, Seat, Seating, Who
from tables.rules.typed import look_alike


def restyle(seating: Seating, command: Restyle, occasion: Occasion) -> Seating:
    """A colour that somebody at this table has already is passed over."""
    seat_id = seating.owned_by(occasion.sender)
    seat = next((seat for seat in seating.present if seat.id == seat_id), None)
    # The names on one phone are the guests', and not its owner's.
    if seat is None or seating.one_phone:
        return seating
    if command.colour in free_colours(seating):
        seat = seat.but(who=seat.who.but(colour=command.colour))
    return rename(seating.with_seat(seat), seat, command.name or seat.who.name, occasion)


def rename(seating: Seating, seat: Seat, name: str, occasion: Occasion) -> Seating:
    if seat.who.name == name:
        return seating
    who = told_apart(seating, seat.who.but(name=name))
    occasion.tell(Renamed(seat.who, who))
    return seating.with_seat(seat.but(who=who))


def reset_name(seating: Seating, command: ResetName, occasion: Occasion) -> Seating:
    """Those who have left are renamed too, since the standings still name them."""
    seat_id = seating.owned_by(command.player)
    if seat_id is None or seating.one_phone:
        return seating
    who = told_apart(seating, seating.who(seat_id).but(name=command.name))
    occasion.tell(NameReset(who))
    if gone := seating.absent.get(seat_id):
        return seating.but(absent=seating.absent | {seat_id: gone.but(who=who)})
    seat = next(seat for seat in seating.present if seat.id == seat_id)
    return seating.with_seat(seat.but(who=who))


def told_apart(seating: Seating, who: Who) -> Who:
    """The lowest number that makes the label unlike any other that the table knows."""
    others = [seating.who(seat).label for seat in seating.owners if seat != who.seat]
    numbered = (who.but(number=number) for number in count(1))
    return next(new for new in numbered if not any(look_alike(new.label, old) for old in others))


def free_colours(seating: Seating) -> list[str]:
    taken = {seat.who.colour for seat in seating.seats}
    return [colour for colour in COLOURS if colour not in taken]
