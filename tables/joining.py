"""Opening a table, and taking a seat at one."""

import secrets
from contextlib import suppress
from random import Random
from typing import Any

from asgiref.sync import async_to_sync
from django.db import IntegrityError, transaction

from tables import matching, profile
from tables.language.current import current_language
from tables.live import dispatch, lookup, overload, presence
from tables.models import Seat, Table, sql
from tables.modes import MODES, Mode
from tables.players import admission, limits, profiles
from tables.players.profiles import Profile
from tables.rules.codes import new_code, read_code
from tables.rules.game import TableState
from tables.rules.parsing import read_name
from tables.rules.seating.claims import claimed_from
from tables.rules.seating.commands import Claim, Join, Rejoin, UpdateProfile
from tables.rules.seating.state import Kind
from tables.rules.values import Command, PlayerId, Refused, SeatId
from tables.storage import codec, store
from tables.storage.store import Update

_RECENT_TABLES = 20


def known_code(typed: str, player_id: PlayerId | None) -> str:
    code = read_code(typed)
    lookup.require_table(code, player_id, limits.network())
    return code


def open_table(game: str, player_id: PlayerId, typed_name: str, token: str = "") -> str:
    """Returns the table's code. Requests with the same `token` share a table, even in a race."""
    mode = MODES[game]
    if mode.game.kind is Kind.OPEN:
        return matching.play_now(game, player_id, typed_name)
    if mode.resumes:
        token = str(Seat.objects.filter(player=player_id, table__game=game).count())
    resumed = profiles.seat_at(game, player_id) if mode.resumes else None
    code = resumed or _code_for(game, player_id, token or secrets.token_hex())
    if is_new := not _is_present_at(code, player_id):
        admit_new_table(player_id)
    player = profile.rename(player_id, typed_name)
    if is_new:
        try:
            _create(mode, code, player)
        except IntegrityError:
            if not _is_present_at(code, player_id):
                raise
    return code


def admit_new_table(player_id: PlayerId) -> None:
    """Counts a table that the player is about to open. Raises Refused."""
    overload.require_room_for_a_table()
    limits.require_room("seats_a_player", len(profiles.seats_of(player_id)))
    limits.spend("new_tables_an_hour", player_id)


def join_table(
    code: str, player_id: PlayerId, typed_name: str, claims: SeatId | None = None
) -> None:
    name = read_name(typed_name)
    seats = profiles.seats_of(player_id)
    limits.require_room("seats_a_player", len(set(seats) - {code}))
    profiles.count_if_new(player_id)
    async_to_sync(dispatch.commit)(_join, code, player_id, name, claims, current_language())
    if seats or claims is not None:
        profile.update_seats(player_id, UpdateProfile(name))
    # The player's page may have connected before they had a seat.
    async_to_sync(dispatch.play)(code, presence.attendance, None)


def tables_claimed_from(player_id: PlayerId, claimant: PlayerId) -> list[str]:
    """The codes of the tables at which the claimant has a seat that was this player's."""
    shared = Table.objects.where_present(claimant).filter(
        id__in=Seat.objects.filter(player=player_id).values("table")
    )
    seatings = {row.code: codec.state_of(row).seating for row in shared}
    return [code for code, it in seatings.items() if claimed_from(it, player_id, claimant)]


def rejoin(code: str, player_id: PlayerId, claimant: PlayerId) -> None:
    with suppress(Refused):  # The seat has been given up, or claimed again, in this very moment.
        async_to_sync(dispatch.play)(code, Rejoin(claimant), player_id)


def _code_for(game: str, player_id: PlayerId, token: str) -> str:
    """A resent form gets the same code. Nobody can predict it, since a player's id is secret."""
    random = Random(f"{game}:{player_id}:{token}")
    while True:
        code = new_code(random)
        if not Table.objects.filter(code=code).exists() or _is_present_at(code, player_id):
            return code


def _is_present_at(code: str, player_id: PlayerId) -> bool:
    return code in profiles.seats_of(player_id)


def _create(mode: Mode[Any], code: str, player: Profile) -> None:
    player_id = player.id
    previous, rules = _last_choice(mode, player_id) if mode.carries_rules else (None, None)
    names = mode.names_to_reuse(previous) if previous else []
    first, *guests = [name for name in names if admission.admits(player_id, name)] or [player.name]
    founder = Join(first, player.colour, player.avatar, language=current_language())
    store.create(mode.game.name, founder, player_id, code)
    for command in filter(None, [rules, *mode.seat_guests(guests)]):
        store.apply(code, command, player_id)


def _last_choice(mode: Mode[Any], player_id: PlayerId) -> tuple[TableState | None, Command | None]:
    """The latest table at which the player chose the rules, and those rules. A club has its own."""
    for (code,) in _recent_tables(mode.game.name, player_id):
        # A broken snapshot must not block new tables.
        with suppress(KeyError, ValueError, Table.DoesNotExist):
            state = codec.state_of(sql.table(code))
            rules = mode.rules_chosen(state, player_id)
            if rules and (state.seating.solo or not admission.venue_of(code, player_id)):
                return state, rules
    return None, None


@sql.prepared
def _recent_tables(game: str, player_id: PlayerId) -> sql.Query:
    rows = Table.objects.filter(game=game, seats__player=player_id).order_by("-id")
    return rows.values_list("code")[:_RECENT_TABLES]


def _join(
    code: str, player_id: PlayerId, name: str, claims: SeatId | None, language: str
) -> Update | None:
    """Uses one transaction, so that a refused join also rolls back the change of name."""
    with transaction.atomic():
        row = store.lock(code)
        player = profiles.save(player_id, name)
        if claims is not None:
            claim = Claim(claims, player.name, player.colour, player.avatar)
            return store.apply_to(row, claim, player_id)
        invited = admission.venue_of(code, player_id) is not None
        join = Join(player.name, player.colour, player.avatar, invited, language=language)
        return store.apply_to(row, join, player_id)
