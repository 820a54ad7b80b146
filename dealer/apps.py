"""Registers the two dealer games, and tells the coach what a hand against the dealer is worth."""

from django.apps import AppConfig


class DealerConfig(AppConfig):
    name = "dealer"

    def ready(self) -> None:
        from coach.solver.wagers import STAKES, WORTH
        from dealer.bank import BANK
        from dealer.edges import main_bet_worth
        from dealer.rules.bets import MAIN_BETS, Bets
        from dealer.rules.game import DealerAloneGame, DealerTableGame
        from dealer.screens.narration import cue
        from dealer.screens.screen import describe, screen, spectate, watch
        from tables.modes import Mode, register

        WORTH["main"] = main_bet_worth
        STAKES["main"] = MAIN_BETS, Bets().main
        for game, title in (DealerAloneGame(), "The dealer"), (DealerTableGame(), "Dealer table"):
            register(
                Mode(
                    game,
                    title,
                    screen,
                    describe,
                    watch,
                    spectate=spectate,
                    cue=cue,
                    resumes=isinstance(game, DealerAloneGame),
                    bank=BANK,
                    home="dealer",
                    styles=("css/dealer.css",),
                    big_screen_styles=("css/dealer_tv.css",),
                    opener="Open a dealer table",
                )
            )
