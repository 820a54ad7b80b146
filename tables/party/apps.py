"""Registers the party at start-up."""

from django.apps import AppConfig


class PartyConfig(AppConfig):
    name = "tables.party"

    def ready(self) -> None:
        from tables.modes import register
        from tables.party.modes import PartyMode

        register(PartyMode())
