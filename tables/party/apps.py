"""Registers the party at start-up."""

from django.apps import AppConfig


class PartyConfig(AppConfig):
    name = "tables.party"

    def ready(self) -> None:
        from tables import modes
        from tables.party.recap.results import READER
        from tables.party.rules.game import PartyGame
        from tables.party.rules.hosting import same_rules
        from tables.party.screens import big_screen, narration, phone
        from tables.party.screens.audience import concerns
        from tables.party.screens.wording import describe
        from tables.storage import results

        results.READERS[PartyGame.name] = READER
        modes.register(
            modes.Mode(
                PartyGame(),
                "Party",
                phone.screen,
                describe,
                big_screen.screen,
                cue=narration.cue,
                narrate=narration.narrate,
                is_secret=narration.is_secret,
                concerns=concerns,
                own_rolls_only=True,
                keeps_wall_time=True,
                spectate=phone.spectate,
                same_rules=same_rules,
                styles=("css/party.css",),
                scripts=("js/party.js",),
                big_screen_styles=("css/party_tv.css",),
                asks_name=True,
                big_screen_scripts=("js/party_tv.js",),
                opener="Throw a party",
            )
        )
