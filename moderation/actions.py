"""Moderator actions. Each is saved together with its log entry, or refused and changes nothing."""

import logging
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import product
from random import SystemRandom
from uuid import UUID

from asgiref.sync import async_to_sync
from django.db import IntegrityError, transaction
from django.utils import timezone

from clubs import deleting, founding, guests
from clubs.locking import locked_club
from dealer import bank
from moderation import checks, erasing, history, salvage
from moderation.models import Action, Ban, RefusedWord, Report
from tables.language import naming
from tables.live import dispatch
from tables.models import Player, Revocation, Table
from tables.players import profiles
from tables.rules.codes import spaced
from tables.rules.seating.commands import Eject, ResetName, Shut, Unlist
from tables.rules.seating.state import AVATARS, Seating, Who
from tables.rules.values import Chips, Command, PlayerId, Refused
from tables.storage import store

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class AuditContext:
    """Who acts and why, and the report that they are answering, if any."""

    moderator: str
    reason: str
    token: UUID
    report: Report | None = None

    def log(self, what: str, player: str = "", code: str = "", club: int | None = None) -> Action:
        """Call it in the transaction that makes the change."""
        try:
            action = Action.objects.create(
                moderator=self.moderator,
                reason=self.reason,
                token=self.token,
                what=what,
                player=player or (self.report.player if self.report else ""),
                code=code or (self.report.code if self.report else ""),
                club=club or (self.report.club if self.report else None),
            )
        except IntegrityError:
            raise Refused("That has been done already.") from None
        if self.report:
            Report.objects.filter(id=self.report.id, outcome=None).update(outcome=action)
        return action


@transaction.atomic
def dismiss(by: AuditContext, report: Report) -> Action:
    return by.log(f"Dismissed a report on {report.name}", report.player, report.code)


def unlist(by: AuditContext, code: str) -> Action:
    return _play(by, code, Unlist(), f"Unlisted table {spaced(code)}")


def close(by: AuditContext, code: str) -> Action:
    return _play(by, code, Shut(), f"Closed table {spaced(code)}")


def remove(by: AuditContext, player: PlayerId, name: str, code: str) -> Action:
    return _play(by, code, Eject(player), f"Removed {name} from table {spaced(code)}", player)


def reset_name(by: AuditContext, player: PlayerId) -> Action:
    was = profiles.find(player).name
    name = _harmless_name(was)
    with transaction.atomic():
        _rename_player(player, name)
        action = by.log(f"Reset the name {was} to {name}", player)
        _answer(action, reason=Report.Reason.NAME)
        Revocation.record(Revocation.Kind.NAME, f"{player} {name}")
    replace_name(player, name)
    return action


def replace_name(player: PlayerId, name: str) -> None:
    """Replaces the name wherever others can see it. One-phone tables' history is left alone."""
    _rename_player(player, name)
    been_at = Table.objects.filter(seats__player=player, deleting=False).distinct()
    # Two filters, so any seat may be the one that is present: open tables that they left count too.
    still_open = been_at.filter(seats__present=True).values_list("code", flat=True)
    _play_at_each(still_open, ResetName(player, name))
    for row in been_at.order_by("-id"):
        if (seating := history.seating_of(row)) and not seating.one_phone:
            erasing.erase_at(row.code, player, partial(_renamed, seating, player, name))
    guests.erase_names(player, name)


def _rename_player(player: PlayerId, name: str) -> None:
    """Bypasses `profiles.save`, whose admission checks would refuse a banned player."""
    Player.objects.filter(id=player).update(name=name)
    Ban.objects.filter(player=player).update(name=name)


def _renamed(seating: Seating, player: PlayerId, name: str, who: Who) -> Who:
    """Takes the duplicate-name number from the table, or else from the player's seat order."""
    if (current := seating.who(who.seat)).name == name:
        return who.but(name=name, number=current.number)
    own_seats = [seat for seat, owner in seating.owners.items() if owner == player]
    return who.but(name=name, number=1 + sum(seat < who.seat for seat in own_seats))


def ban(by: AuditContext, player: PlayerId, name: str, lasts: timedelta | None) -> Action:
    """The ban is saved before they are removed, so that they cannot sit down again in between."""
    with transaction.atomic():
        terms = {"name": name, "until": timezone.now() + lasts if lasts else None}
        saved, _ = Ban.objects.update_or_create(player=player, defaults=terms)
        action = by.log(f"Banned {name} {saved.term}", player)
        _answer(action)
    eject_everywhere(player)
    return action


def eject_everywhere(player: PlayerId) -> None:
    _play_at_each(profiles.seats_of(player), Eject(player, for_a_ban=True))


@transaction.atomic
def lift_ban(by: AuditContext, player: PlayerId, name: str) -> Action:
    deleted, _ = Ban.objects.in_force().filter(player=player).delete()
    if not deleted:
        raise Refused("That player is not banned.")
    Revocation.record(Revocation.Kind.BAN, player)
    return by.log(f"Lifted the ban on {name}", player)


@transaction.atomic
def adjust_wallet(by: AuditContext, player: PlayerId, name: str, change: Chips) -> Action:
    chips = bank.adjust(player, change, by.reason)
    return by.log(f"Adjusted the wallet of {name} by {change:+,}, to {chips:,}", player)


def rename_club(by: AuditContext, club_id: int, typed: str) -> Action:
    name = founding.read_club_name(typed)
    with locked_club(club_id) as club:
        if name == club.name:
            raise Refused("That is its name already.")
        was, club.name = club.name, name
        club.save()
        return _answer_for_club(by.log(f"Renamed the club {was} to {name}", club=club_id))


def delete_club(by: AuditContext, club_id: int) -> Action:
    with locked_club(club_id) as club:
        deleting.delete(club)
        return _answer_for_club(by.log(f"Deleted the club {club.name}", club=club_id))


@transaction.atomic
def refuse_words(by: AuditContext, words: Collection[str]) -> Action:
    if not words:
        raise Refused("Type at least one word.")
    new = sorted(set(words) - set(RefusedWord.objects.values_list("word", flat=True)))
    if not new:
        raise Refused("The list has all of those already.")
    RefusedWord.objects.bulk_create((RefusedWord(word=word) for word in new), ignore_conflicts=True)
    return by.log(f"Refused in names: {', '.join(new)}")


@transaction.atomic
def allow_word(by: AuditContext, word: str) -> Action:
    RefusedWord.objects.filter(word=word).delete()
    return by.log(f"Allowed in names: {word}")


def _play(by: AuditContext, code: str, command: Command, what: str, player: str = "") -> Action:
    """Applies the command through `dispatch`, like a move, so that open pages update at once."""

    def change() -> store.Update:
        with transaction.atomic():
            row = store.lock(code)
            if history.seating_of(row) is not None:
                update = store.apply_to(row, command, None)
            elif isinstance(command, Shut):
                update = salvage.close(row)
            else:
                raise Refused(f"Table {spaced(code)} cannot be read, so it can only be closed.")
            if update is None:
                raise Refused("That has been done already.")
            by.log(what, player, code)
            return update

    async_to_sync(dispatch.commit)(change)
    return Action.objects.get(token=by.token)


def _play_at_each(codes: Iterable[str], command: Command) -> None:
    """A table that has just closed, or is broken, does not hold up the others."""
    for code in codes:
        try:
            async_to_sync(dispatch.play)(code, command, None)
        except Refused:
            continue
        except Exception:
            logger.exception("Table %s missed a moderator's %s.", code, type(command).__name__)


def _answer(action: Action, **filters: str) -> None:
    """Resolves all open reports on the player, since a whole table may have reported them."""
    Report.objects.filter(player=action.player, outcome=None, **filters).update(outcome=action)


def _answer_for_club(action: Action) -> Action:
    Report.objects.filter(club=action.club, outcome=None).update(outcome=action)
    return action


def _harmless_name(was: str) -> str:
    names = [naming.generated(*pair) for pair in product(range(profiles.MOODS), AVATARS)]
    SystemRandom().shuffle(names)
    return next((n for n in names if n != was and not checks.name_is_refused(n)), "Player")
