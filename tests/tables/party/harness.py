"""A party with scripted dice and a clock that moves only when told to."""

from datetime import datetime

from tables.party.rules import timetable
from tables.party.rules.game import PartyGame
from tables.party.rules.messages import Begin, SetFinish, SetRules
from tables.party.rules.state import Interval, Podium
from tables.party.rules.time_of_day import Zone
from tables.rules.seating.commands import Tick
from tests.support.client import Html
from tests.tables.rules.harness import Table
from tests.tables.screens.simulation import page, seen


def instant(text):
    return datetime.fromisoformat(text).timestamp()


class PartyTable(Table):
    game = PartyGame()

    def hand_of(self, name):
        return self.state.hand_of(self.seat_id(name))

    def stamp(self, name):
        return self.state.round_id, self.seat_id(name), self.hand_of(name).step

    def start(self, **rules):
        self.send(self.host, SetRules(**rules))
        self.send(self.host, Begin())
        return self

    def finish_at(self, time, now, offset=0, **rules):
        """Sets the wall clock to `now`, and the Finish."""
        self.behind = instant(now) - self.now
        self.send(self.host, SetRules(**rules))
        self.send(self.host, SetFinish(time, Zone(offset)))
        return self

    def outage(self, seconds):
        """Table time stands still meanwhile, and the sweep then wakes the table."""
        self.behind += seconds
        self.send(None, Tick())

    def score(self, **scores):
        """Each of these players keeps a whole roll that makes so much."""
        for name, score in scores.items():
            dice = [score // 4 + (die < score % 4) for die in range(4)]
            roll = "14" + "".join(map(str, dice)) if score else "222333"
            self.play_as(name, f"{roll}/{roll}")

    def round(self, **scores):
        """A whole round, up to the start of whatever follows it."""
        self.score(**scores)
        self.until(Interval)
        self.tick()

    def until(self, phase):
        while not isinstance(self.state.phase, phase):
            self.tick()

    def on_screen(self, name):
        """The words on this person's phone or, with no name, on the big screen."""
        if name is None:
            return Html(" ".join(region.html for region in seen(self, None).regions.values())).text
        return Html(page(self, name)).text

    @property
    def wall_clock(self):
        return self.now + self.behind

    @property
    def length(self):
        return timetable.length(self.state)

    @property
    def totals(self):
        return {self.name(seat): score.total for seat, score in self.state.ranked.items()}

    @property
    def places(self):
        return {self.name(seat): place for seat, place in self.state.places.items()}

    @property
    def podium(self):
        """Once it has been revealed."""
        self.until(Podium)
        scores = self.state.phase.standings.scores
        return {self.name(seat): score.total for seat, score in scores.items()}
