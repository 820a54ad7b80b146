"""Registers the pot game at start-up, as any app registers its own."""

from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        from tables import modes
        from tables.rules.pot.game import PotGame
        from tables.screens.pot.screen import describe, screen

        modes.register(modes.Mode(PotGame(), screen, describe))
