"""Practice as a mode."""

from django.utils.translation import gettext_noop

from coach.fair_play import hints_withheld
from coach.practice.rules import Practice, PracticeGame
from coach.practice.screen import screen
from tables.language.current import gettext as _
from tables.modes import Mode
from tables.rules.seating.state import Stage
from tables.rules.values import Event, SeatId
from tables.screens import lessons
from tables.screens.fragments import Fragment
from tables.screens.invitation import Description


class PracticeMode(Mode[Practice]):
    game = PracticeGame()
    # Translators: A noun: playing alone with the coach.
    title = gettext_noop("Practice")
    styles = ("css/practice.css",)
    scripts = ("js/coach.js",)
    draws_on_thread = True

    screen = staticmethod(screen)
    withholds_help = staticmethod(hints_withheld)

    def describe(self, state: Practice) -> Description:
        return Description(Stage.ROUND, _("Practice"), ())

    def lesson(self, state: Practice) -> Fragment:
        return lessons.lesson(state.variant, _("The coach shows you the best dice to keep."))

    def cue(self, event: Event, me: SeatId | None) -> None:
        """The felt keeps a finished hand in view, so nothing is shown over it."""
