"""A wallet repeats what the ledger says of it, so that it can be locked and constrained."""

from django.db import models

from dealer.rules.wallet import STARTS_WITH
from tables.models import Player


class Wallet(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="wallet")
    chips = models.BigIntegerField(default=STARTS_WITH)
    # In open bets, at all tables together.
    staked = models.BigIntegerField(default=0)
    # What it began with, and the sum of its transfers that the ledger no longer has.
    brought_forward = models.BigIntegerField(default=STARTS_WITH)
    # The id of the latest event that was brought forward. Before it, the ledger has gaps.
    complete_after = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="wallet_not_below_zero", condition=models.Q(chips__gte=0, staked__gte=0)
            )
        ]

    def __str__(self) -> str:
        return f"{self.chips:,} chips"
