"""Connects the signal that adds each finished game to its club's season."""

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs.recording import on_game_finished
        from tables.storage.results import game_finished

        game_finished.connect(on_game_finished)
