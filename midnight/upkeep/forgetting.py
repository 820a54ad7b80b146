"""Deletes a player. Their moves and chips stay in other people's games, anonymised."""

import logging
from contextlib import suppress

from asgiref.sync import async_to_sync
from django.db import IntegrityError, transaction

from clubs import guests, membership
from coach.models import Answer, Daily, Miss
from midnight.upkeep import pruning
from moderation import erasing
from moderation.models import Report
from tables.live import dispatch, sign_outs
from tables.live.database import OUTAGE
from tables.models import Event, Player, Revocation, Seat, Table
from tables.players import devices
from tables.rules.codes import spaced
from tables.rules.seating.commands import Leave
from tables.rules.seating.state import FORGOTTEN, Who
from tables.rules.values import PlayerId, Refused
from tables.storage import batches, codec

NO_NAME = str(FORGOTTEN)
SAT_DOWN_AGAIN = "You have just sat down at a table. Leave it, and try again."

logger = logging.getLogger(__name__)


def forget(player: PlayerId, *, asked: bool = False) -> None:
    """Raises Refused. The player's row is deleted last, so an interrupted call can be repeated.

    A restore brings back a player who was only pruned, but never one who `asked`.
    """
    for code in set(Seat.objects.filter(player=player).values_list("table__code", flat=True)):
        try:
            _forget_at(code, player)
        except Table.DoesNotExist:
            continue
        except (Refused, *OUTAGE):
            raise
        except Exception as error:
            logger.exception("Table %s cannot forget a player.", code)
            raise Refused(f"Table {spaced(code)} is out of order. Try again later.") from error
    # After the tables, since leaving one may close it and so add a game to a season.
    guests.erase_names(player, NO_NAME)
    membership.forget(player, NO_NAME)
    Report.objects.filter(reporter=player).update(reporter="", reporter_name=NO_NAME)
    batches.write_in_batches(
        Event.objects.filter(player=player), lambda hands: hands.update(player=None)
    )
    # Dailies go first and cascade to their answers, so the audit never finds one without them.
    for model in (Daily, Answer, Miss):
        batches.delete(model.objects.filter(player=player))
    try:
        with transaction.atomic():
            existed, _ = Player.objects.filter(id=player).delete()
            if asked and existed:
                Revocation.record(Revocation.Kind.FORGOTTEN, player)
            device_ids = devices.forget(player)
    except IntegrityError:
        raise Refused(SAT_DOWN_AGAIN) from None
    sign_outs.close_sockets(player, device_ids)


def _forget_at(code: str, player: PlayerId) -> None:
    with batches.then_pausing(), suppress(Refused):
        async_to_sync(dispatch.play)(code, Leave(), player)
    row = Table.objects.get(code=code)
    if codec.state_of(row).seating.solo and pruning.delete_table(code):
        return
    if row.seats.filter(player=player, present=True).exists():
        raise Refused(SAT_DOWN_AGAIN)
    erasing.erase_at(code, player, nameless)
    # Last, because these rows are how a second try finds the table.
    with batches.then_pausing():
        row.seats.filter(player=player, present=False).delete()


def nameless(who: Who) -> Who:
    # Numbered by the seat, so that two who are forgotten can be told apart.
    return who.but(name=NO_NAME, number=who.seat, avatar="")
