"""The end of a game: the greeting, and then third, second and first place in turn.

PartyEnded is emitted only when first place is revealed, so no other page shows the winner early.
"""

from tables.party.rules import timetable
from tables.party.rules.messages import Abandoned, Greeted, PartyEnded, PlaceRevealed
from tables.party.rules.scores import PODIUM_PLACES, places_of
from tables.party.rules.state import Lobby, Party, Podium, Reveal
from tables.rules.context import MoveContext
from tables.rules.values import Seconds

GREETING_LASTS: Seconds = 8
PLACE_LASTS: Seconds = 3


def begin(party: Party, context: MoveContext) -> Party:
    finish = party.finish if _should_greet(party, context) else None
    reveal = Reveal(party.standings, bool(finish), None, context.now + GREETING_LASTS)
    party = party.but(seating=party.seating.but(paused_at=None), phase=reveal, scores={})
    if finish is None:
        return reveal_next(party, reveal, context)
    context.emit(Greeted(finish))
    return party


def reveal_next(party: Party, reveal: Reveal, context: MoveContext) -> Party:
    """Those who share a place are revealed together."""
    places = places_of(reveal.standings.scores)
    if not places:
        context.emit(Abandoned())
        return reset_to_lobby(party)
    place = max(at for at in places.values() if at < (reveal.place or PODIUM_PLACES + 1))
    people = tuple(party.seating.who(seat) for seat, at in places.items() if at == place)
    context.emit(PlaceRevealed(place, people))
    if place > 1:
        return party.but(phase=reveal.but(place=place, until=context.now + PLACE_LASTS))
    context.emit(PartyEnded(party.round_id, party.options, reveal.standings))
    return party.but(phase=Podium(reveal.standings, reveal.greeted))


def finish_immediately(party: Party, context: MoveContext) -> Party:
    """Run the whole finale immediately. Used when the table has closed and nobody is watching."""
    if party.under_way:
        party = begin(party, context)
    while isinstance(party.phase, Reveal):
        party = reveal_next(party, party.phase, context)
    return party


def reset_to_lobby(party: Party) -> Party:
    seats = tuple(seat.but(sitting_out=False) for seat in party.seating.seats)
    seating = party.seating.but(seats=seats)
    return party.but(seating=seating, phase=Lobby(), played=0, scores={}, finish=None)


def _should_greet(party: Party, context: MoveContext) -> bool:
    """Whether to greet the room at the Finish. A late party still gets a New Year greeting."""
    if not (party.finish and context.is_past(timetable.finish_at(party))):
        return False
    return party.finish.new_year is not None or (
        party.counting_down and not timetable.is_late(party)
    )
