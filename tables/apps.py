"""Registers the games among friends at start-up, as any app registers its own."""

from django.apps import AppConfig

STYLES = ("css/night.css",)


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        from tables import modes
        from tables.rules.friends.game import FriendsGame, OnePhoneGame
        from tables.rules.friends.one_phone import last_names
        from tables.screens.friends.screen import describe, screen, touch_up, watch

        modes.register(
            modes.Mode(FriendsGame(), "Table", screen, describe, watch, touch_up, styles=STYLES)
        )
        modes.register(
            modes.Mode(
                OnePhoneGame(),
                "One phone",
                screen,
                describe,
                resumes=True,
                company=last_names,
                styles=STYLES,
            )
        )
