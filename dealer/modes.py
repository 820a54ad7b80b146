"""The two modes against the dealer: a shared table, and a table of one."""

from django.utils.translation import gettext_noop

from dealer.bank import BANK
from dealer.rules.game import DealerAloneGame, DealerTableGame
from dealer.rules.state import DealerTable
from dealer.screens import narration
from dealer.screens.screen import big_screen, describe, lesson, screen, spectate
from tables.modes import Mode


class DealerTableMode(Mode[DealerTable]):
    game = DealerTableGame()
    title = gettext_noop("Dealer table")
    start_label = gettext_noop("Open a dealer table")
    list_title = gettext_noop("Find a dealer table")
    home = "dealer"
    bank = BANK

    styles = ("css/dealer.css",)
    big_screen_styles = ("css/dealer_tv.css",)

    screen = staticmethod(screen)
    describe = staticmethod(describe)
    lesson = staticmethod(lesson)
    big_screen = staticmethod(big_screen)
    spectate = staticmethod(spectate)
    cue = staticmethod(narration.cue)


class DealerAloneMode(DealerTableMode):
    game = DealerAloneGame()
    title = gettext_noop("The dealer")
