"""Registers practice as a mode, and gives the bots their strategies."""

from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "coach"

    def ready(self) -> None:
        from coach.bots import STRATEGIES
        from coach.practice.modes import PracticeMode
        from tables.modes import register
        from tables.rules import bots

        bots.STRATEGIES.update(STRATEGIES)
        register(PracticeMode())
