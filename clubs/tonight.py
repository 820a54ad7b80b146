"""Tonight's table: a private table with the club's rules. A club has at most one open."""

from msgspec import structs

from clubs.locking import as_member
from clubs.models import MEMBERS, Club, Clubs, Person
from tables import joining
from tables.friends.rules.commands import SetOptions
from tables.friends.rules.game import FriendsGame
from tables.models import Table, sql
from tables.party.rules.game import PartyGame
from tables.party.rules.messages import SetRules
from tables.players import profiles
from tables.players.admission import Venue
from tables.rules.seating.commands import Join, SetPrivate
from tables.rules.values import Command, PlayerId
from tables.storage import store


def open_table(club: Club) -> Table | None:
    """A table is open if and only if at least one of its seats is present."""
    return Table.objects.filter(club_table__club=club, seats__present=True).last()


def playing(player: PlayerId) -> Clubs:
    """Those of the player's clubs that have a table open."""
    return _clubs_of(player).filter(tables__table__seats__present=True).distinct().order_by("id")


def playing_without(player: PlayerId) -> list[Venue]:
    return [_as_venue(*row) for row in _playing_without(player)]


def sit_down(me: Person, *, party: bool = False) -> str:
    """Seat the member at the open table, or at a new one, and return its code. Raises Refused."""
    player = PlayerId(me.player_id or "")
    if open_table(me.club) is None:
        # Check limits before taking the lock, because the hourly count may need a Redis call.
        joining.admit_new_table(player)
    with as_member(me) as club:
        table = open_table(club)
        if table is None:
            return _start(club, player, party)
    # Join outside the club's lock to avoid deadlock: a game's last move locks table, then club.
    joining.join_table(table.code, player, profiles.find(player).name)
    return table.code


def venue(code: str, player: PlayerId) -> Venue | None:
    return next((_as_venue(*row) for row in _club_at(code, player)), None)


@sql.prepared
def _playing_without(player: PlayerId) -> sql.Query:
    clubs = playing(player).exclude(tables__table__in=Table.objects.where_present(player))
    return clubs.values_list("id", "name", "code")


@sql.prepared
def _club_at(code: str, player: PlayerId) -> sql.Query:
    return _clubs_of(player).filter(tables__table__code=code).values_list("id", "name", "code")


def _as_venue(club_id: int, name: str, code: str) -> Venue:
    return Venue(name, Club(id=club_id, code=code).get_absolute_url())


def _clubs_of(player: PlayerId) -> Clubs:
    return Club.objects.filter(people__player=player, people__role__in=MEMBERS)


def _start(club: Club, player: PlayerId, party: bool) -> str:
    """Runs in the caller's transaction, so the table is never seen without its club or rules."""
    host = profiles.save(player, profiles.find(player).name)
    game = PartyGame.name if party else FriendsGame.name
    code = store.create(game, Join(host.name, host.colour, host.avatar), player)
    row = store.lock(code)
    for command in [SetRules(club.options.variant)] if party else _rules(club):
        store.apply_to(row, command, player)
    club.tables.create(table=row, opened_at=row.created_at)
    return code


def _rules(club: Club) -> list[Command]:
    options = SetOptions(**structs.asdict(club.options), away_minutes=club.away_minutes)
    return [SetPrivate(True), options]
