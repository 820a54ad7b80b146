"""A state machine that throws anything at a table, and checks what must hold in every game."""

from collections import Counter
from contextlib import suppress
from copy import copy
from random import Random
from typing import get_args

import msgspec

from tables.rules.commitments import AddEntropy, Revealed
from tables.rules.dice import SeededDice
from tables.rules.hosting import EndGame
from tables.rules.moves import Call, Keep, Roll
from tables.rules.seating import attendance, claims
from tables.rules.seating.commands import (
    EMOJI,
    PHRASES,
    Answer,
    AnswerClaim,
    Claim,
    Eject,
    Join,
    Leave,
    ResetName,
    Shut,
    Tick,
    Unlist,
    UpdateProfile,
)
from tables.rules.seating.state import COLOURS, NOBODY, SEATS
from tables.rules.values import Refused
from tests.support import state_machine
from tests.support.depth import EXHAUSTIVE
from tests.support.state_machine import invariant, rule
from tests.tables.rules.harness import PLAYER_ID_PREFIX, player_id, simple_bots

PEOPLE = tuple("ABCDEFGHIJKLMN")
NAMES = ("Sam", "sam", "Sam (2)", "Ann", "🎲")


def simulate(machine, wanted, examples, steps):
    """Play seeded games, and count what they met. They go on until all that is wanted has happened.

    An exhaustive run plays at least `examples` of them, and any other run a quarter as many.
    """
    fewest = examples if EXHAUSTIVE else examples // 4
    met = Counter()
    with simple_bots():
        for seed in range(10 * examples):
            state_machine.run(machine(met), seed, steps)
            if seed + 1 >= fewest and wanted <= set(met):
                return met
    raise AssertionError(f"no game met {wanted - set(met)}")


def legal_move(table, name, random):
    """A move of a player who goes for qualifiers and sixes, and is careless now and then."""
    hand, stamp = table.hand_of(name), table.stamp(name)
    if hand.covered:
        return Call(*stamp, random.choice(["top", "bottom"]))
    if not hand.roll:
        return Roll(*stamp)
    if random.random() < 0.2:
        return Keep(*stamp, tuple(random.sample(hand.roll, random.randint(1, len(hand.roll)))))
    wanted = [face for face in hand.variant.qualifiers if face not in hand.kept] + [6] * 4
    return Keep(*stamp, tuple((Counter(hand.roll) & Counter(wanted)).elements()) or hand.roll[:1])


def reloaded(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


class Simulation:
    """A game's own machine sets `table_class` and fills in the methods of the first group."""

    table_class = None
    first_players = (1, 2, 3, 4, 5, SEATS)
    dice_class = SeededDice

    def willing_command(self, table, name, random):
        """What this player would send to get on with the game, or None if it is not up to them."""
        raise NotImplementedError

    def progress(self, table):
        """A number that goes up with each round played."""
        raise NotImplementedError

    def field_values(self, random):
        """Right and wrong values for each field of the game's commands."""
        seating = self.table.seating
        return {
            "seat": [*seating.owners, 0, 99],
            "check": [seating.ready_check, seating.ready_check, seating.ready_check - 1],
            "emoji": EMOJI + PHRASES,
            "shown": [None, "Ann"],
            "side": ["top", "bottom"],
            "faces": [tuple(random.choices(range(8), k=size)) for size in range(4)],
            "let_in": [True, False],
            "claimant": [*(request.seat.id for request in seating.requests), 1, 99],
            "granted": [True, False],
            "private": [True, False],
            "ready": [True, False],
        }

    def milestones(self, event):
        """The names under which an event is counted."""
        return [type(event).__name__]

    # What happens

    def __init__(self, met):
        self.met, self.story = met, []

    def start(self, random):
        self.open_a_table(random.choice(self.first_players), random)

    def open_a_table(self, players, random):
        dice = self.dice_class(random.randbytes(8))
        self.table = self.table_class(" ".join(PEOPLE[:players]), dice)
        self.events_checked = 0
        self.set_the_table(random)

    def set_the_table(self, random):
        self.players_get_on_with_it(random, random.randrange(40))

    def send(self, name, command):
        self.story.append(f"  {name}: {command}")
        before = msgspec.to_builtins(self.table.state)
        try:
            self.table.send(name, command)
        except Refused as refusal:
            reason = str(refusal)
        else:
            return
        assert reason.endswith(".")
        assert msgspec.to_builtins(self.table.state) == before
        self.met["Refused"] += 1

    def anyone(self, random):
        """Most often a seated player, but also askers, leavers and strangers."""
        table = self.table
        return random.choice(random.choice([[table.host], table.seated or PEOPLE, PEOPLE]))

    def open_another_if_closed(self, random):
        if self.table.seating.closed:
            self.table.refuses("A", Join("A", "sky"), "has closed")
            self.open_a_table(random.randint(2, 4), random)

    def willing_step(self, table, names, random):
        """Play the first command that one of these players has to send, if there is one."""
        for name in names:
            if command := self.willing_command(table, name, random):
                table.send(name, command)
                return True
        return False

    def play_until(self, done, random):
        """Get somewhere that chance alone seldom does, with three players or more."""
        self.open_another_if_closed(random)
        table = self.table
        for name in PEOPLE:
            if len(table.seated) < 3 and name not in table.seated:
                self.comes(name, random, let_in=True)
        for _ in range(20 * SEATS):
            if done():
                return
            if not self.willing_step(table, table.seated, random):
                table.tick()
        raise AssertionError("willing players are getting nowhere")

    def comes(self, name, random, let_in):
        if name in self.table.claiming:
            self.send(name, Leave())
        self.send(name, Join(random.choice(NAMES), random.choice(COLOURS)))
        if let_in and name in self.table.asking:
            self.send(self.table.host, Answer(self.table.seat_id(name), let_in=True))

    @rule(commands=[60, 20, 5, 1])
    def players_get_on_with_it(self, random, commands):
        self.open_another_if_closed(random)
        seated = self.table.seated
        for _ in range(commands):
            self.willing_step(self.table, random.sample(seated, len(seated)), random)

    @rule()
    def browsers_send_anything(self, random):
        commands = self.table.game.commands
        for kind in random.choices(get_args(commands), k=10):
            values = self.field_values(random)
            command = kind(*(random.choice(values[field]) for field in kind.__struct_fields__))
            self.send(self.anyone(random), reloaded(command, commands))

    @rule(let_in=(False, True))
    def someone_comes(self, random, let_in):
        self.comes(random.choice(PEOPLE), random, let_in)

    @rule(claimants=range(1, 4))
    def someone_goes_offline_and_their_seat_is_claimed(self, random, claimants):
        self.open_another_if_closed(random)
        table, seat = self.table, random.choice(self.table.seating.seats).id
        table.attend(set(table.seated) - {table.name(seat)})
        table.wait(attendance.GRACE)
        for name in random.sample(PEOPLE, claimants):
            self.send(name, Claim(seat, random.choice(NAMES), random.choice(COLOURS)))
        for request in table.seating.requests:
            decider = request.claims and claims.decider(table.seating, request.claims)
            if decider and random.random() < 0.7:
                answer = AnswerClaim(request.seat.id, request.claims, random.random() < 0.8)
                self.send(table.name(decider), answer)

    @rule()
    def someone_leaves(self, random):
        self.send(self.anyone(random), Leave())

    @rule(name=NAMES)
    def someone_is_renamed(self, random, name):
        self.send(self.anyone(random), UpdateProfile(name))

    @rule()
    def a_browser_adds_its_bytes(self, random):
        entropy = AddEntropy(
            self.table.state.round_id + random.randrange(3), random.randbytes(16).hex()
        )
        self.send(self.anyone(random), entropy)

    @rule()
    def a_moderator_steps_in(self, random):
        player = player_id(self.table.browser_of(self.anyone(random)))
        self.send(None, ResetName(player, "Calm Owl"))
        self.send(None, random.choices([Eject(player), Unlist(), Shut()], [4, 2, 1])[0])

    @rule(share=[1, 0.7, 0.3, 0])
    def connections_come_and_go(self, random, share):
        self.open_another_if_closed(random)
        self.table.attend([name for name in PEOPLE if random.random() < share])

    @rule(seconds=[0.1, 30, 60, 61, 300], swept=(False, True))
    def time_passes(self, random, seconds, swept):
        if swept:
            self.table.wait(seconds)
        else:
            self.table.now += seconds

    @rule()
    def the_next_clock_fires(self, random):
        if self.table.due_at is not None:
            self.table.tick()

    @rule()
    def the_table_is_stored_and_loaded(self, random):
        loaded = reloaded(self.table.state, self.table.game.state)
        assert loaded == self.table.state
        self.table.state = loaded

    # What must hold. The table itself sets `balances` against the transfers after each command.

    def what_if(self):
        """A copy of the table, to look ahead with."""
        table = copy(self.table)
        table.events, table.ledger, table.watcher = [], table.ledger.copy(), None
        return table

    @invariant
    def chips_are_conserved(self):
        assert sum(self.table.game.balances(self.table.state).values()) == 0

    @invariant
    def events_can_be_stored_and_name_no_browser(self):
        for event in self.table.events[self.events_checked :]:
            assert reloaded(event, self.table.game.events | Revealed) == event
            assert PLAYER_ID_PREFIX not in repr(event)
            self.met.update(self.milestones(event))
        self.events_checked = len(self.table.events)

    @invariant
    def no_view_names_a_browser(self):
        for name in PEOPLE:
            assert PLAYER_ID_PREFIX.encode() not in msgspec.json.encode(self.table.view(name))

    @invariant
    def no_seed_is_shown_while_it_can_still_roll_a_die(self):
        table = self.table
        shown = msgspec.json.encode([table.state, table.events[-40:]]).decode()
        for deal in table.state.commitments.open:
            assert table.dice.seed(deal.round).hex() not in shown

    @invariant
    def everyone_is_in_one_place_and_can_be_told_apart(self):
        seating = self.table.seating
        places = [seat.id for seat in seating.present] + list(seating.absent)
        assert sorted(places) == sorted(seating.owners)
        people = {seat: owner for seat, owner in seating.owners.items() if owner != NOBODY}
        moved = {seat for seat, gone in seating.absent.items() if gone.why == "moved"}
        holders = {seating.holder(seat) for seat in people} - moved
        assert {seating.owned_by(owner) for owner in people.values()} == holders
        assert sorted(people[seat] for seat in holders) == sorted(set(people.values()))
        assert len({seating.who(seat).label.casefold() for seat in places}) == len(places)
        assert len(seating.seats) <= max(seating.size, SEATS)
        if seating.size <= len(COLOURS):
            assert len({seat.who.colour for seat in seating.seats}) == len(seating.seats)
        assert seating.closed or seating.host in seating.order

    @invariant
    def only_an_offline_seat_is_claimed_and_guests_go_with_their_holder(self):
        seating = self.table.seating
        for request in seating.requests:
            assert not (request.claims and seating.seat(request.claims).online)
        for guest, holder in seating.guests.items():
            assert seating.owners[guest] == seating.owners[holder]

    @invariant
    def the_host_sits_out_only_if_nobody_else_is_playing(self):
        seating = self.table.seating
        if seating.named_host and not seating.closed and seating.seat(seating.host).sitting_out:
            assert not any(seat.online and not seat.sitting_out for seat in seating.holders)

    @invariant
    def no_clock_fires_early(self):
        table = self.what_if()
        if table.due_at is not None and table.due_at > table.now:
            table.now = max(table.now, table.due_at - 0.01)
            table.ignores(None, Tick())

    @rule()
    def every_player_can_leave(self, random):
        for seat in self.table.seating.holders:
            table = self.what_if()
            table.leave(table.name(seat.id))
            assert not set(self.table.seating.held_by(seat.id)) & set(table.seating.order)

    @rule()
    def whoever_is_present_can_move_the_game_on_or_end_it(self, random):
        """They may have to wait for a clock, but never for those who are offline or sitting out."""
        table = self.what_if()
        while not self.someone_present_can_act(table, random):
            table.tick()
            assert not table.seating.closed, "those present waited until the table closed"

    def someone_present_can_act(self, table, random):
        seating = table.seating
        playing = {seat.id for seat in seating.holders if seat.connected and not seat.sitting_out}
        present = [table.name(seat) for holder in playing for seat in seating.held_by(holder)]
        if not present or self.willing_step(table, present, random):
            return True
        # A host who has no game to move on is waiting for players, and may add a bot.
        return seating.host in playing and (self.can_end(table) or not table.state.in_play)

    def can_end(self, table):
        with suppress(Refused):
            table.send(table.host, EndGame())
            return True
        return False

    @rule()
    def left_alone_the_clocks_run_down_and_the_table_closes(self, random):
        table = self.what_if()
        for _ in range(30 * SEATS):
            if table.due_at is not None:
                table.tick()
        assert (table.seating.closed, table.due_at) == (True, None)

    @rule()
    def two_willing_players_move_the_table_on(self, random):
        """Everyone else has shut their browser, and the two need do nothing but play."""
        table = self.what_if()
        table.wait(0)
        if len(table.seated) < 2:
            return
        # Whoever holds a phone plays for all who share it.
        browsers = {table.browser_of(name) for name in random.sample(table.seated, 2)}

        def willing():
            # Asked afresh, since a namesake's number can change as a game starts.
            return [name for name in table.seated if table.browser_of(name) in browsers]

        table.attend(willing())
        goal = self.progress(table) + 2
        for _ in range(30 * SEATS):
            if self.progress(table) >= goal:
                self.met["moved on"] += 1
                return
            if not self.willing_step(table, willing(), random):
                table.tick()
                assert not table.seating.closed, f"{willing()} waited until the table closed"
        raise AssertionError(f"{willing()} cannot get a round played")


class NeverStuck:
    """Adds to a simulation: after each single command, nobody is trapped or left waiting."""

    def set_the_table(self, random):
        self.table.watcher = self.look_ahead
        super().set_the_table(random)

    def look_ahead(self):
        self.every_player_can_leave(Random(0))
        self.whoever_is_present_can_move_the_game_on_or_end_it(Random(0))
