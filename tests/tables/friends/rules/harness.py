"""Tables of friends for tests, and short ways to each of their phases."""

from tables.friends.rules.commands import EnterScore, NextRound, SetOptions, Start, Undo
from tables.friends.rules.game import FriendsGame, OnePhoneGame, OpenTableGame
from tables.friends.rules.state import BetweenRounds, Round
from tables.rules.hand import NO_QUALI
from tables.rules.moves import HandEnded
from tables.rules.seating.commands import AddPlayer
from tests.tables.rules.harness import Table


class Pot(Table):
    game = FriendsGame()

    def hand_of(self, name):
        return self.round.turn(self.seat_id(name)).hand

    def stamp(self, name):
        return self.state.round_id, self.seat_id(name), self.hand_of(name).step

    @property
    def playing(self):
        return [name for name in self.seated if name not in self.sitting_out]

    def start(self, lows=None):
        """Everyone readies and the host starts. With no `lows`, the first seat rolls lowest."""
        self.ready(*(name for name in self.playing if self.browser_of(name) != self.host))
        self.dice.script(lows or "1" + " 6" * (len(self.seating.playing) - 1))
        self.send(self.host, Start())

    def next_round(self):
        self.ready(*self.playing)

    def play(self, notation):
        """Play for whoever's turn it is, and return their hand."""
        self.play_as(self.turn, notation)
        ended = self.told(HandEnded)
        turn = self.state.turn
        return turn.hand if turn and turn.hand.step else ended[-1].hand

    def score(self, *scores):
        """Play the next hands in one roll each, to these scores. 0 is a no quali."""
        for score in scores:
            roll = "666666"
            if score != NO_QUALI:
                dice = (*self.state.options.variant.qualifiers, *_four_dice_making(score))
                roll = "".join(map(str, dice))
            self.play(f"{roll}/{roll}")

    @property
    def in_round(self):
        return isinstance(self.state.phase, Round)

    @property
    def round(self):
        """The round being played, or the one just played."""
        return self.state.phase if self.in_round else self.state.phase.played

    @property
    def order(self):
        return [self.name(turn.seat) for turn in self.round.turns]

    @property
    def turn(self):
        return self.name(self.state.phase.current.seat) if self.in_round else None

    @property
    def winner(self):
        """Who took the round just played, or None after a push."""
        assert isinstance(self.state.phase, BetweenRounds)
        seat = self.state.phase.winner
        return None if seat is None else self.name(seat)

    @property
    def nets(self):
        return {self.name(seat): self.state.net(seat) for seat in self.seating.owners}

    @property
    def totals(self):
        return {self.name(seat): total for seat, total in self.state.totals.items()}

    @property
    def champions(self):
        """Who won the game that has just ended."""
        return sorted(map(self.name, self.state.phase.standings.winners))


class Phone(Pot):
    """One browser, the first player's, sends whatever any of its players does."""

    game = OnePhoneGame()

    def join(self, *names):
        for name in names:
            self.send(self.host, AddPlayer(name))

    def ready(self, *names):
        """Nobody needs to."""

    def next_round(self):
        self.send(self.host, NextRound(self.state.round_id))


class Open(Pot):
    game = OpenTableGame()

    @property
    def bots(self):
        return [seat.who.bot for seat in self.seating.seats if seat.who.bot]

    def start(self, lows=None):
        self.dice.script(lows or "1 6 6 6")
        self.tick()


class RealDice(Phone):
    def start(self, lows=None):
        self.send(self.host, SetOptions(real_dice=True))
        self.send(self.host, Start())

    def score(self, *scores):
        for score in scores:
            self.send(self.host, EnterScore(self.state.entry, score))

    def undo(self):
        self.send(self.host, Undo(self.state.entry))


def started(names="Ann Bob Cy", kind=Pot, **options):
    """A table in its first round, with the first player to roll."""
    table = kind(names)
    table.send(table.host, SetOptions(**options))
    table.start()
    return table


def between_rounds(names="Ann Bob Cy", kind=Pot, **options):
    """A table whose first player has just won the first round."""
    table = started(names, kind, **options)
    table.score(20, *[NO_QUALI] * (len(table.seated) - 1))
    return table


def _four_dice_making(score):
    return ((score + die) // 4 for die in range(4))
