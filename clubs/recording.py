"""Adding a finished game to its club's season."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta

from clubs.locking import Deleted, locked_club
from clubs.models import Club, ClubTable, Game, Night, Person, Placing
from tables.models import Player, Table
from tables.rules import results
from tables.rules.parsing import plain_name
from tables.rules.results import Result
from tables.rules.values import SeatId
from tables.storage.results import Announcement

# A one-phone table is reused for weeks, so its games share a night only if this close in time.
_SAME_NIGHT = timedelta(hours=12)


def on_game_finished(announcement: Announcement, **signal: object) -> None:
    """Runs inside the transaction of the move that finished the game."""
    club_table = ClubTable.objects.filter(table=announcement.table.id).first()
    if club_table and (result := announcement.result):
        with suppress(Deleted), locked_club(club_table.club_id) as club:
            record(club, announcement.table, result, {})


def record(
    club: Club,
    table: Table,
    result: Result,
    matched: Mapping[SeatId, Person],
    added_by: Person | None = None,
) -> Game:
    """The caller must hold the club's lock. Recording a game twice raises IntegrityError."""
    game = Game.objects.create(
        night=_night_for(club, table, result),
        table_id=table.id,
        added_by=added_by,
        number=result.number,
        ended_at=result.ended_at,
        terms=result.terms,
        rounds=result.rounds,
        for_chips=result.for_chips,
    )
    owners = dict(table.seats.values_list("number", "player"))
    guests = {it.who.seat for it in result.placings if not (it.player or it.who.bot)} - set(matched)
    # A guest whose name has been erased since an earlier game here is still the same person.
    erased = Placing.objects.filter(game__table=table.id, person__player=None, person__key="")
    known = {SeatId(it.seat): it.person for it in erased.filter(seat__in=guests)} | dict(matched)
    Placing.objects.bulk_create(
        Placing(
            game=game,
            seat=placing.who.seat,
            person=known.get(placing.who.seat) or _person(club, placing, result),
            named_by_id=owners.get(placing.who.seat) if placing.who.seat in guests else None,
            total=placing.total,
            won=placing.won,
            largest_pot=placing.largest_pot,
            perfect_hands=placing.perfect_hands,
        )
        for placing in result.placings
    )
    return game


def _night_for(club: Club, table: Table, result: Result) -> Night:
    nights, at = club.season.nights, result.ended_at
    near = at - _SAME_NIGHT, at + _SAME_NIGHT
    night = nights.filter(games__table=table.id, games__ended_at__range=near).first()
    return night or nights.create(at=at)


def _claimed_from(club: Club, placing: results.Placing, result: Result) -> Person | None:
    """The member who formerly held this seat, if a non-member has since claimed it.

    The claimant is assumed to be that member in a new browser, unless the member also played in
    another seat.
    """
    if not placing.former_players:
        return None
    members = {member.player_id: member for member in club.people.members()}
    if placing.player in members:
        return None
    played = {other.player for other in result.placings}
    former = (player for player in placing.former_players if player not in played)
    return next((members[player] for player in former if player in members), None)


def _person(club: Club, placing: results.Placing, result: Result) -> Person:
    if member := _claimed_from(club, placing, result):
        return member
    # A player who has been forgotten since they sat down has no row, and no name at the table.
    if placing.player and Player.objects.filter(id=placing.player).exists():
        return club.people.get_or_create(player_id=placing.player)[0]
    who = placing.who
    if placing.player:
        forgotten = Person.key_of_forgotten(placing.player)
        return club.people.get_or_create(key=forgotten, defaults={"name": who.name})[0]
    defaults = {"name": who.name, "colour": who.colour, "bot": who.bot or ""}
    key = f"{who.bot or 'guest'}:{who.number}:{plain_name(who.name)}"
    return club.people.get_or_create(key=key, defaults=defaults)[0]
