"""Registers the games among friends at start-up."""

from django.apps import AppConfig

STYLES = ("css/night.css", "css/real_dice.css")
BIG_SCREEN_STYLES = ("css/friends_tv.css",)
BIG_SCREEN_SCRIPTS = ("js/tv_recap.js",)


class FriendsConfig(AppConfig):
    name = "tables.friends"

    def ready(self) -> None:
        from tables import modes
        from tables.friends.recap.results import READER
        from tables.friends.rules.game import FriendsGame, OnePhoneGame, OpenTableGame
        from tables.friends.rules.one_phone import last_names
        from tables.friends.rules.waiting_room import same_rules
        from tables.friends.screens import open_table
        from tables.friends.screens.screen import describe, screen, spectate, touch_up, watch
        from tables.storage import results

        results.READERS |= dict.fromkeys((FriendsGame.name, OnePhoneGame.name), READER)
        modes.register(
            modes.Mode(
                FriendsGame(),
                "Table",
                screen,
                describe,
                watch,
                touch_up,
                spectate=spectate,
                same_rules=same_rules,
                styles=STYLES,
                big_screen_styles=BIG_SCREEN_STYLES,
                big_screen_scripts=BIG_SCREEN_SCRIPTS,
            )
        )
        modes.register(
            modes.Mode(
                OnePhoneGame(),
                "One phone",
                screen,
                describe,
                watch,
                resumes=True,
                company=last_names,
                same_rules=same_rules,
                styles=STYLES,
                big_screen_styles=BIG_SCREEN_STYLES,
                big_screen_scripts=BIG_SCREEN_SCRIPTS,
            )
        )
        modes.register(
            modes.Mode(
                OpenTableGame(),
                "Open table",
                open_table.screen,
                open_table.describe,
                watch,
                touch_up,
                spectate=spectate,
                matches=True,
                styles=STYLES,
                big_screen_styles=BIG_SCREEN_STYLES,
                big_screen_scripts=BIG_SCREEN_SCRIPTS,
            )
        )
