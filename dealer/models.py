"""A wallet caches a player's ledger balance in a row that can be locked and constrained."""

from django.db import models

from dealer.rules.wallet import STARTS_WITH
from tables.models import Player


class Wallet(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="wallet")
    chips = models.BigIntegerField(default=STARTS_WITH)
    # Chips in open bets, across all tables.
    staked = models.BigIntegerField(default=0)
    # The starting balance, plus the net of any transfers that have been pruned from the ledger.
    brought_forward = models.BigIntegerField(default=STARTS_WITH)
    # The id of the latest event whose transfers were pruned. The ledger is complete after it.
    complete_after = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="wallet_not_below_zero", condition=models.Q(chips__gte=0, staked__gte=0)
            )
        ]

    def __str__(self) -> str:
        return f"{self.chips:,} chips"
