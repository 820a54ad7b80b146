"""A practice table for tests."""

from coach.practice.rules import Choose, PracticeGame
from tests.support.client import Html
from tests.tables.rules.harness import Table
from tests.tables.screens.simulation import page


class Practice(Table):
    game = PracticeGame()

    def __init__(self, names="Ann", dice=None, **choices):
        super().__init__(names.split()[0], dice)
        self.choose(**choices)

    def hand_of(self, name):
        return self.state.to_play.hand

    def stamp(self, name):
        attempt = self.state.to_play
        return attempt.number, self.seating.host, attempt.hand.step

    def choose(self, **choices):
        self.send(self.host, Choose(**choices))

    def play(self, *hands):
        """Play these hands, and give the last as it stands."""
        for notation in hands:
            self.play_as(self.host, notation)
        return self.state.latest.hand

    @property
    def to_beat(self):
        """For the hand being played, or else the next."""
        return self.state.to_play.situation.to_beat

    @property
    def html(self):
        return Html(page(self, self.host, self.events))
