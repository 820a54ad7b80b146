"""`manage.py edges`: what the house keeps of each bet."""

import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from coach.explain.words import percent
from coach.management.figures import table
from dealer.edges import edges
from dealer.rules.bets import PAYS
from dealer.screens.words import name_of, odds


class Command(BaseCommand):
    help = "Print the exact house edge of each bet against the dealer."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--json", action="store_true", help="print JSON, with each edge as a part of the stake"
        )

    def handle(self, *args: str, **options: Any) -> None:
        if options["json"]:
            self.stdout.write(json.dumps(edges(), default=float))
            return
        rows = [[name_of(bet), odds(PAYS[bet]), percent(edge, 4)] for bet, edge in edges().items()]
        self.stdout.write("\n".join(table([["Bet", "Pays", "House edge"], *rows])))
        self.stdout.write("\nThe main bet's edge is for a player who plays perfectly.")
