"""Play now: a seat at an open table that has other people, or else at a new one.

There is no global lock. Concurrent requests that find no room all derive the same code for the next
table, so the unique constraint lets one of them create it, and the others search again.
"""

from contextlib import suppress
from random import Random

from asgiref.sync import async_to_sync
from django.conf import settings
from django.db import IntegrityError, transaction

from tables import profile
from tables.live import dispatch, overload
from tables.models import Player, Table
from tables.players import limits, profiles
from tables.rules.codes import new_code
from tables.rules.game import TableState
from tables.rules.seating.commands import Join
from tables.rules.seating.membership import why_no_joining
from tables.rules.values import PlayerId, Refused
from tables.storage import codec, store
from tables.storage.store import Update

_MOST_CANDIDATES = 200
# A snapshot keeps everyone who has sat at its table, so after this many nobody more is sent there.
_MOST_VISITORS = 40
_NEW_TABLES = "new_tables_an_hour"


def play_now(game: str, player_id: PlayerId, typed_name: str) -> str:
    """Returns the code of the player's table. Repeated or concurrent calls return the same one."""
    if not profiles.seat_at(game, player_id):
        limits.require_room("seats_a_player", len(profiles.seats_of(player_id)))
    profile.rename(player_id, typed_name)
    tried: set[str] = set()
    while not (code := profiles.seat_at(game, player_id)):
        # Derived before the search, so that a table opened in between has taken this code.
        next_code = _next_code(game)
        if found := _best_table(game, player_id, tried):
            tried.add(found)
            with suppress(Refused):
                async_to_sync(dispatch.commit)(_sit, found, player_id)
        else:
            with suppress(IntegrityError):
                _open(game, next_code, player_id)
    return code


def _next_code(game: str) -> str:
    latest = Table.objects.filter(game=game).order_by("-id").values_list("id", flat=True).first()
    others = Table.objects.exclude(game=game, id__gt=latest or 0)
    random = Random(f"{settings.SECRET_KEY}:{game}:{latest}")
    while others.filter(code=(code := new_code(random))).exists():
        pass
    return code


def _best_table(game: str, player_id: PlayerId, tried: set[str]) -> str | None:
    """Picks the table with the most people, so that tables fill one after another."""
    rows = Table.objects.filter(game=game, listed=True).exclude(code__in=tried)
    people = {}
    for row in rows.order_by("-attended", "-id")[:_MOST_CANDIDATES]:
        # A table that cannot be read must not stop everybody from playing.
        with suppress(ValueError):
            if _is_suitable(state := codec.state_of(row), player_id):
                people[row.code] = state.seating.taken
    return max(people, key=people.__getitem__, default=None)


def _is_suitable(state: TableState, player_id: PlayerId) -> bool:
    seating = state.seating
    if len(seating.owners) >= _MOST_VISITORS or why_no_joining(
        seating, seating.owned_by(player_id)
    ):
        return False
    # Before the first round nobody need be online, since their pages may still be loading.
    return not state.round_id or any(s.online and not s.sitting_out for s in seating.people)


def _sit(code: str, player_id: PlayerId) -> Update | None:
    with transaction.atomic():
        row = store.lock(code)
        join = _join_unless_seated(row.game, player_id)
        return store.apply_to(row, join, player_id) if join else None


def _open(game: str, code: str, player_id: PlayerId) -> None:
    overload.require_room_for_a_table()
    if limits.is_spent(_NEW_TABLES, player_id):
        raise limits.LimitExceeded(_NEW_TABLES)
    with transaction.atomic():
        if join := _join_unless_seated(game, player_id):
            store.create(game, join, player_id, code)
    # Counted afterwards, because only one of the requests racing for this code opens a table.
    with suppress(limits.LimitExceeded):
        limits.spend(_NEW_TABLES, player_id)


def _join_unless_seated(game: str, player_id: PlayerId) -> Join | None:
    """Locks the player's row until the commit, so that a double tap cannot take two seats."""
    player = Player.objects.select_for_update(no_key=True).get(id=player_id)
    seated = profiles.seat_at(game, player_id)
    return None if seated else Join(player.name, player.colour, player.avatar)
