"""Keeps the wallets in sync with the ledger, and audits them against it."""

from collections.abc import Collection, Iterator, Sequence

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, QuerySet, Sum
from django.db.models.functions import Greatest

from dealer.models import Wallet
from dealer.rules.game import DealerAloneGame, DealerTableGame
from dealer.rules.messages import Adjust, Adjusted
from dealer.rules.wallet import STARTS_WITH
from tables import audit, models
from tables.rules import ledger
from tables.rules.ledger import HOUSE, Account, Funds, Transfer, bets_account, wallet_account
from tables.rules.seating.commands import Join, Leave
from tables.rules.values import Chips, PlayerId, Refused
from tables.storage import codec, store

GAMES = (DealerAloneGame.name, DealerTableGame.name)


class Wallets:
    """The Bank of both dealer games. Wallets are always locked in the order of their ids."""

    def lock(self, players: Collection[PlayerId]) -> Funds:
        wallets = Wallet.objects.select_for_update().filter(player__in=players).order_by("pk")
        if newcomers := set(players) - set(_owners_of(Wallet.objects.filter(player__in=players))):
            Wallet.objects.bulk_create(map(_new_wallet, sorted(newcomers)), ignore_conflicts=True)
        funds: dict[Account, Chips] = {}
        for wallet in wallets:
            player = PlayerId(wallet.player_id)
            funds |= {wallet_account(player): wallet.chips, bets_account(player): wallet.staked}
        return funds

    def book(self, code: str, transfers: Sequence[Transfer]) -> None:
        changes = ledger.changes(transfers)
        for player in (players := _owners(changes)):
            Wallet.objects.filter(player=player).update(
                chips=F("chips") + changes[wallet_account(player)],
                staked=F("staked") + changes[bets_account(player)],
            )
        if players:
            # Wait for the commit, because tables must always be locked before wallets.
            # Use a lambda: Django logs a failure by the callback's name, and a partial has none.
            transaction.on_commit(lambda: _wake_other_tables(code, players), robust=True)

    def carry_forward(self, table_ids: Collection[int]) -> None:
        changes = audit.gains(table_ids)
        flows = models.Transfer.objects.filter(event__table__in=table_ids)
        latest = flows.aggregate(event=Max("event"))["event"]
        with transaction.atomic():
            if not models.Table.objects.filter(id__in=table_ids, deleting=False).update(
                deleting=True
            ):
                return
            for player in _owners(changes):
                Wallet.objects.filter(player=player).update(
                    brought_forward=F("brought_forward") + changes[wallet_account(player)],
                    complete_after=Greatest("complete_after", latest),
                )

    def faults(self) -> Iterator[str]:
        for player in _owners_of(Wallet.objects.order_by("pk")):
            wallet = Wallet.objects.filter(player=player)
            # Check without the lock first, so as not to block moves. A concurrent move can look
            # like a fault, so confirm any fault under the lock.
            if _faults(wallet.first()):
                with transaction.atomic():
                    faults = _faults(wallet.select_for_update().first())
                yield from (f"Wallet {player}: {fault}." for fault in faults)


BANK = Wallets()


def chips_of(player: PlayerId) -> Chips:
    wallet = Wallet.objects.filter(player=player).first()
    return wallet.chips if wallet else STARTS_WITH


@transaction.atomic
def adjust(player: PlayerId, change: Chips, reason: str) -> Chips:
    """Apply a moderator's change to a wallet, and return the new balance. Raises Refused.

    The player sees the reason in their statement. Every transfer needs an event at a table, so
    this creates a placeholder table, which `is_adjustment` detects.
    """
    owner = models.Player.objects.filter(id=player).first()
    if owner is None:
        raise Refused("There is no such player.")
    code = store.create(DealerAloneGame.name, Join(owner.name, owner.colour), player)
    row = store.lock(code)
    store.apply_to(row, Adjust(change, reason), None)
    store.apply_to(row, Leave(), player)
    return chips_of(player)


def is_adjustment(table: str = "id") -> Exists:
    """Whether the table in this column is a placeholder made by `adjust`, which is never shown."""
    # Version 1 opens the table, and version 2 is the first command.
    first = models.Event.objects.filter(table=OuterRef(table), version=2)
    return Exists(first.filter(kind=codec.kind_of(Adjusted)))


def _owners_of(wallets: QuerySet[Wallet]) -> list[PlayerId]:
    return [PlayerId(player) for player in wallets.values_list("player", flat=True)]


def _new_wallet(player: PlayerId) -> Wallet:
    """A forgotten player may return with transfers still in the ledger, so offset those."""
    return Wallet(
        player_id=player,
        brought_forward=STARTS_WITH - _net(wallet_account(player)),
        complete_after=models.Event.objects.aggregate(id=Max("id", default=0))["id"],
    )


def _owners(accounts: Collection[Account]) -> list[PlayerId]:
    return sorted({PlayerId(account.partition(":")[2]) for account in accounts if account != HOUSE})


def _wake_other_tables(code: str, players: Collection[PlayerId]) -> None:
    """Make the players' other tables tick now, so that they show the new wallet balances."""
    seats = models.Seat.objects.filter(player__in=players, present=True)
    others = models.Table.objects.filter(game__in=GAMES, id__in=seats.values("table"))
    # Update one row at a time, or two moves that wake the same tables could deadlock.
    for table in others.exclude(code=code).values_list("id", flat=True):
        models.Table.objects.filter(id=table).update(due_at=0)


def _faults(wallet: Wallet | None) -> list[str]:
    if wallet is None:
        return []
    player = PlayerId(wallet.player_id)
    figures = (
        ("it holds", wallet.chips, wallet.brought_forward + _net(wallet_account(player))),
        ("its open bets are", wallet.staked, _net(bets_account(player))),
    )
    return [
        f"{what} {stored}, but its transfers come to {expected}"
        for what, stored, expected in figures
        if stored != expected
    ]


def _net(account: Account) -> Chips:
    def total(**end: Account) -> Chips:
        transfers = models.Transfer.objects.filter(**end, event__table__deleting=False)
        chips: Chips = transfers.aggregate(chips=Sum("amount", default=0))["chips"]
        return chips

    return total(target=account) - total(source=account)
