"""Scripted dice, and a table of any game with a clock that moves only when told to."""

from collections import Counter, deque
from typing import get_args
from unittest import mock

import msgspec
import pytest

from tables.rules.bots import STRATEGIES
from tables.rules.dice import SeededDice
from tables.rules.game import decide, start, view
from tables.rules.hand import missing
from tables.rules.ledger import is_at_table
from tables.rules.moves import Call, Keep, Roll
from tables.rules.seating import attendance
from tables.rules.seating.commands import Answer, Attendance, Join, Leave, Ready, Tick
from tables.rules.seating.state import FIRST_HANDS, Strength
from tables.rules.values import PlayerId, Refused

PLAYER_ID_PREFIX = "browser-of-"


def faces(digits):
    return tuple(int(digit) for digit in digits)


def player_id(name):
    return PlayerId(PLAYER_ID_PREFIX + name)


def simple_bots():
    """For the rules' tests, which need no solver: qualifiers and sixes, or else the highest die."""

    def keep(hand, terms):
        wanted = Counter(missing(hand.kept, hand.variant) + (6,) * 4)
        return tuple((Counter(hand.roll) & wanted).elements()) or (max(hand.roll),)

    return mock.patch.dict(STRATEGIES, dict.fromkeys(get_args(Strength), keep))


class ScriptedDice:
    """One table's rolls, in order: `ScriptedDice("123466 25 6")`.

    As with the real dice, asking for the same roll again gives the same faces.
    """

    def __init__(self, rolls=""):
        self.waiting = deque()
        self.rolled = {}
        self.script(rolls)

    def script(self, rolls):
        self.waiting.extend(faces(roll) for roll in rolls.split())

    def seed(self, round_id):
        return SeededDice(b"scripted").seed(round_id)

    def roll(self, throw):
        seat, dice = throw.seat, throw.dice
        key = throw.round, seat, throw.roll
        if key not in self.rolled:
            assert self.waiting, f"seat {seat} rolls {dice} dice, and the script has run out"
            self.rolled[key] = self.waiting.popleft()
        assert len(self.rolled[key]) == dice, f"{self.rolled[key]} is not a roll of {dice} dice"
        return self.rolled[key]


class Table:
    """Players go by name. The first opens the table, and all of them start out connected.

    A game's own table sets `game`, and adds `hand_of` and `stamp` if its players play hands.
    """

    game = None
    # How far table time is behind the wall clock.
    behind = 0
    # A simulation's check, to call after each command that is not refused.
    watcher = None

    def __init__(self, names="Ann Bob Cy", dice=None, newcomers=""):
        self.newcomers = newcomers.split()
        host, *guests = names.split()
        self.dice = dice or ScriptedDice()
        self.now = 1000.0
        self.online = frozenset()
        self.ledger = Counter()
        founder = self.joining(host)
        opening = start(self.game, founder, player_id(host), self.dice, self.now, self.funds)
        self.state = opening.state
        self.events = [entry.event for entry in opening.entries]
        self.connect(host)
        self.join(*guests)

    def hand_of(self, name):
        raise NotImplementedError

    def stamp(self, name):
        """The round, seat and step that this player's next move must name."""
        raise NotImplementedError

    @property
    def funds(self):
        """What the players' own accounts hold, in a game that has any."""
        return {}

    # Commands

    def send(self, name, command):
        """Play a command, from the server if `name` is None, and return its events."""
        sender = None if name is None else player_id(self.browser_of(name))
        decision = decide(
            self.game, self.state, command, sender, self.dice, self.now, self.funds, self.behind
        )
        self.state = decision.state
        for entry in decision.entries:
            self.events.append(entry.event)
            for transfer in entry.transfers:
                assert transfer.amount > 0
                self.ledger[transfer.source] -= transfer.amount
                self.ledger[transfer.target] += transfer.amount
        here = {account: chips for account, chips in self.ledger.items() if is_at_table(account)}
        assert Counter(self.game.balances(self.state)) == Counter(here)
        if self.watcher:
            self.watcher()
        return [entry.event for entry in decision.entries]

    def refuses(self, name, command, reason):
        """Assert that the command is refused in these words, and that nothing changes."""
        before = msgspec.to_builtins(self.state)
        with pytest.raises(Refused) as refusal:
            self.send(name, command)
        assert reason in str(refusal.value)
        assert msgspec.to_builtins(self.state) == before

    def ignores(self, name, command):
        """Assert that the command is accepted, and that it does nothing."""
        before = self.state
        assert self.send(name, command) == []
        assert self.state == before

    def joining(self, name):
        return Join(name, "ivory", newcomer_for=FIRST_HANDS if name in self.newcomers else 0)

    def join(self, *names):
        for name in names:
            self.send(name, self.joining(name))
            self.connect(name)

    def let_in(self, name):
        """Have a visitor ask, and the host say yes."""
        self.join(name)
        self.send(self.host, Answer(self.seat_id(name), let_in=True))

    def leave(self, *names):
        for name in names:
            self.send(name, Leave())

    def ready(self, *names):
        for name in names:
            self.send(name, Ready(True, self.seating.ready_check))

    def connect(self, *names):
        self.attend(self.online | set(names))

    def disconnect(self, *names):
        self.attend(self.online - set(names))

    def go_offline(self, *names):
        self.disconnect(*names)
        self.wait(attendance.GRACE)

    def attend(self, names):
        self.online = frozenset(names)
        self.send(None, Attendance(frozenset(player_id(self.browser_of(name)) for name in names)))

    def play_as(self, name, notation):
        """Play roll/keep pairs: "123466/1466 25/5 6/6".

        A last roll with no keep is left on the felt, and "/66" keeps from the roll that is
        there. "?" is a die that lands covered, and "?2/bottom" calls one whose top is a 2.
        """
        steps = [step.partition("/") for step in notation.split()]
        self.dice.script(" ".join(roll.lstrip("?") for roll, _, _ in steps))
        if self.hand_of(name).step == 0:
            self.send(name, Roll(*self.stamp(name)))
        for roll, _, choice in steps:
            if roll.startswith("?"):
                assert self.hand_of(name).covered
            if choice.isalpha():
                self.send(name, Call(*self.stamp(name), side=choice))
            elif choice:
                self.send(name, Keep(*self.stamp(name), faces=faces(choice)))
        assert not self.dice.waiting, "the hand ended before its script did"

    # The clock

    @property
    def due_at(self):
        return self.game.due_at(self.state)

    def tick(self):
        """Go to the next deadline and fire it."""
        self.now = max(self.now, self.due_at)
        self.send(None, Tick())
        assert self.due_at is None or self.due_at > self.now, "a clock is still due after its Tick"

    def wait(self, seconds):
        until = self.now + seconds
        while self.due_at is not None and self.due_at <= until:
            self.tick()
        self.now = until

    # What there is to see

    @property
    def seating(self):
        return self.state.seating

    @property
    def host(self):
        return self.name(self.seating.host)

    @property
    def seated(self):
        return [self.name(seat.id) for seat in self.seating.people]

    @property
    def asking(self):
        return [self.name(request.seat.id) for request in self.seating.requests]

    @property
    def claiming(self):
        return [self.name(request.seat.id) for request in self.seating.requests if request.claims]

    @property
    def readied(self):
        return [self.name(seat.id) for seat in self.seating.seats if seat.ready]

    @property
    def sitting_out(self):
        return [self.name(seat.id) for seat in self.seating.seats if seat.sitting_out]

    def name(self, seat_id):
        who = self.seating.who(seat_id)
        if who.bot or self.seating.is_guest(seat_id):
            return who.label
        return self.seating.owners[seat_id].removeprefix(PLAYER_ID_PREFIX)

    def browser_of(self, name):
        """Whose browser plays for this person: their own, unless they are a guest."""
        seat = self.seat_id(name) if self.seating.guests else None
        return self.seating.owners[seat].removeprefix(PLAYER_ID_PREFIX) if seat else name

    def seat_id(self, name):
        others = (seat for seat in self.seating.owners if self.name(seat) == name)
        own = self.seating.owned_by(player_id(name))
        return own if own and self.name(own) == name else next(others, None)

    def who(self, name):
        return self.seating.who(self.seat_id(name))

    def view(self, name):
        return view(self.state, player_id(name))

    def told(self, kind):
        """Every event of one class so far."""
        return [event for event in self.events if isinstance(event, kind)]
