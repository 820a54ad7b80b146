"""Registers practice as a game that a table can hold, gives the bots their play, and tells
the platform what the Daily holds.
"""

from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "coach"

    def ready(self) -> None:
        from coach.bots import STRATEGIES
        from coach.fair_play import hints_withheld
        from coach.practice.rules import PracticeGame
        from coach.practice.screen import describe, screen
        from coach.puzzles import daily
        from tables import audit
        from tables.modes import Mode, register
        from tables.players import possessions
        from tables.rules import bots

        bots.STRATEGIES.update(STRATEGIES)
        possessions.KINDS.append(daily.possessions)
        audit.SITE_CHECKS.append(daily.faults)
        register(
            Mode(
                PracticeGame(),
                "Practice",
                screen,
                describe,
                # The felt keeps a finished hand in view, so nothing needs a moment over it.
                cue=lambda event, me: None,
                draws_on_thread=True,
                withheld=hints_withheld,
                resumes=True,
                styles=("css/practice.css",),
                scripts=("js/coach.js",),
            )
        )
