"""Registers the games among friends at start-up."""

from django.apps import AppConfig


class FriendsConfig(AppConfig):
    name = "tables.friends"

    def ready(self) -> None:
        from tables.friends.modes import FriendsMode, OnePhoneMode, OpenTableMode
        from tables.modes import register

        register(FriendsMode(), OnePhoneMode(), OpenTableMode())
