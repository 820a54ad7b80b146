"""Registers the two games against the dealer at start-up."""

from django.apps import AppConfig


class DealerConfig(AppConfig):
    name = "dealer"

    def ready(self) -> None:
        from dealer.modes import DealerAloneMode, DealerTableMode
        from tables.modes import register

        register(DealerAloneMode(), DealerTableMode())
