"""Tonight's table: a private table with the club's rules, of which a club has one open at most."""

from msgspec import structs

from clubs.locking import as_member
from clubs.models import MEMBERS, Club, Clubs, Person
from tables import joining
from tables.friends.rules.commands import SetOptions
from tables.friends.rules.game import FriendsGame
from tables.models import Table
from tables.party.rules.game import PartyGame
from tables.party.rules.messages import SetRules
from tables.players import limits, profiles
from tables.players.admission import Venue
from tables.rules.seating.commands import Join, SetPrivate
from tables.rules.values import Command, PlayerId
from tables.storage import store


def open_table(club: Club) -> Table | None:
    """Nobody is present at a table that has closed, and somebody is at any other."""
    return Table.objects.filter(club_table__club=club, seats__present=True).last()


def playing(player: PlayerId) -> Clubs:
    """Those of the player's clubs that have a table open."""
    return _clubs_of(player).filter(tables__table__seats__present=True).distinct().order_by("id")


def playing_without(player: PlayerId) -> Clubs:
    return playing(player).exclude(tables__table__in=Table.objects.where_present(player))


def sit_down(me: Person, *, party: bool = False) -> str:
    """At the table that is open, or else at a new one. Gives its code, and raises Refused."""
    player = PlayerId(me.player_id or "")
    if open_table(me.club) is None:
        # Before the lock, since the hourly count may be in Redis.
        limits.require_room("seats_a_player", len(profiles.seats_of(player)))
        limits.spend("new_tables_an_hour", player)
    with as_member(me) as club:
        table = open_table(club)
        if table is None:
            return _start(club, player, party)
    # Not under the club's lock: a move that ends a game takes the table's first, and then that.
    joining.join_table(table.code, player, profiles.find(player).name)
    return table.code


def venue(code: str, player: PlayerId) -> Venue | None:
    club = _clubs_of(player).filter(tables__table__code=code).first()
    return Venue(club.name, club.get_absolute_url()) if club else None


def _clubs_of(player: PlayerId) -> Clubs:
    return Club.objects.filter(people__player=player, people__role__in=MEMBERS)


def _start(club: Club, player: PlayerId, party: bool) -> str:
    """In the caller's transaction, so that no table is ever seen without its club or its rules."""
    host = profiles.save(player, profiles.find(player).name)
    game = PartyGame.name if party else FriendsGame.name
    code = store.create(game, Join(host.name, host.colour, host.avatar), player)
    row = store.lock(code)
    for command in [SetRules(club.options.variant)] if party else _rules(club):
        store.apply_to(row, command, player)
    club.tables.create(table=row)
    return code


def _rules(club: Club) -> list[Command]:
    options = SetOptions(**structs.asdict(club.options), away_minutes=club.away_minutes)
    return [SetPrivate(True), options]
