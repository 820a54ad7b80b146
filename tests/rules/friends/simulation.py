"""The state machines of the pot game, the race and one phone."""

from typing import get_args

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from tables.rules.friends.commands import (
    AddBot,
    AddPlayer,
    EndGame,
    NextRound,
    Pause,
    PlayAgain,
    Propose,
    SetAwayClock,
    SetOptions,
    Start,
    Vote,
)
from tables.rules.friends.events import GameEnded, ProposalEnded, Pushed, RaceRoundBegan
from tables.rules.friends.proposals import open_proposal
from tables.rules.friends.state import BetweenRounds, WaitingRoom
from tables.rules.hand import Variant
from tables.rules.moves import HandEnded
from tables.rules.seating.commands import ComeBack, Leave, React, Ready, SetPrivate
from tables.rules.seating.readiness import enough_players, why_not_start
from tables.rules.seating.state import AWAY_MINUTES, Stage, Strength
from tests.rules.friends.harness import Phone, Pot
from tests.rules.simulation import NAMES, Simulation, legal_move, randoms


class FriendsSimulation(Simulation):
    table_class = Pot
    races = ()

    def willing_command(self, table, name, random):
        phase = table.state.phase
        if table.seating.paused:
            return Pause(False) if name == table.host else None
        if name in table.sitting_out:
            return ComeBack()
        if table.in_round:
            return legal_move(table, name, random) if table.turn == name else None
        if isinstance(phase, WaitingRoom):
            if table.seat_id(name) in phase.readers:
                return PlayAgain()
            if name == table.host:
                return self.host_starts(table, random)
        if table.state.stage is Stage.INTERVAL:
            return None
        return self.gets_ready(table, name)

    def host_starts(self, table, random):
        if table.state.options.race not in self.races or table.state.options.target > 40:
            tops, equal = random.random() < 0.5, random.random() < 0.7
            race = random.choice(self.races)
            return SetOptions(tops_or_bottoms=tops, race=race, target=25, equal_turns=equal)
        return None if why_not_start(table.seating, table.state.stage) else Start()

    def gets_ready(self, table, name):
        return None if name in table.readied else Ready(True, table.seating.ready_check)

    def progress(self, table):
        return table.state.round_id

    def field_values(self, random):
        table = self.table
        proposal = open_proposal(table.state)
        step = table.hand_of(table.turn).step if table.in_round else 0
        return super().field_values(random) | {
            "round": [table.state.round_id] * 3 + [table.state.round_id - 1],
            "step": [step] * 3 + [step - 1, step + 1],
            "ante": [proposal.ante] * 3 + [7] if proposal else [0, 1, 7, 10, 500, 501],
            "variant": [None, *Variant],
            "tops_or_bottoms": [None, True, False],
            "agree": [True, False],
            "race": [None, *self.races],
            "target": [None, 24, 25, "40", 501],
            "equal_turns": [None, True, False],
            "minutes": [1, 2, 3],
            "paused": [True, False],
            "strength": get_args(Strength),
            "name": ["Sam", "Player 2", " "],
        }

    def milestones(self, event):
        names = super().milestones(event)
        match event:
            case Pushed():
                names.append("tie" if event.tied_on else "nobody qualified")
                names.append("carried pot" if event.carried else "plain push")
            case ProposalEnded():
                names.append(f"proposal {event.how}")
            case RaceRoundBegan() if event.between:
                names.append("tied for the win")
            case GameEnded() if event.standings.race and event.standings.winners:
                names.append("race won")
            case HandEnded() if event.who.bot:
                names.append("a bot's hand")
            case HandEnded() if event.hand.cooked:
                names.append("cooked")
        return names

    @rule(variant=st.sampled_from(Variant), tops_or_bottoms=st.booleans())
    def the_host_picks_options(self, variant, tops_or_bottoms):
        self.send(self.table.host, SetOptions(None, variant, tops_or_bottoms))

    @rule(random=randoms, strength=st.sampled_from(get_args(Strength)))
    def a_bot_is_added_and_plays(self, random, strength):
        self.play_until(lambda: self.table.state.stage is not Stage.ROUND, random)
        self.send(self.table.host, AddBot(strength))
        for _ in range(2):
            self.players_get_on_with_it(random, commands=20)
            self.table.wait(20)

    @rule(random=randoms)
    def a_round_is_played_amid_noise(self, random):
        self.play_until(lambda: self.table.in_round, random)
        for _ in range(3):
            self.send(self.anyone(random), React("🔥"))
            self.browsers_send_anything(random)
            self.players_get_on_with_it(random, commands=2)

    @invariant()
    def the_player_to_move_is_at_the_table_and_their_clock_runs(self):
        table = self.table
        if table.in_round:
            assert set(table.round.still_in) <= set(table.seating.order)
            assert not table.seating.seat(table.state.turn.seat).sitting_out
            if not (table.seating.paused or table.seating.one_phone):
                assert table.due_at <= table.now + table.seating.away_after

    @invariant()
    def a_covered_die_has_no_face(self):
        if self.table.in_round:
            hand = self.table.hand_of(self.table.turn)
            assert not (hand.covered and hand.roll)

    @invariant()
    def the_pot_holds_only_antes_in_play_or_carried(self):
        state = self.table.state
        assert all(chips > 0 for chips in state.stakes.values())
        if isinstance(state.phase, WaitingRoom) or state.options.race:
            assert state.pot == 0
        elif self.table.in_round:
            assert len(state.phase.still_in) >= 2
            assert all(state.stakes[turn.seat] >= state.options.ante for turn in state.phase.turns)
        elif self.table.winner:
            assert state.pot == 0

    @invariant()
    def a_race_goes_on_only_while_nobody_has_won_it(self):
        table, options = self.table, self.table.state.options
        if options.race and table.in_round and not options.equal_turns:
            assert all(table.state.points(seat) < options.target for seat in table.seating.order)


class PotSimulation(FriendsSimulation):
    races = (False,)

    def get_between_rounds(self, random):
        self.play_until(lambda: isinstance(self.table.state.phase, BetweenRounds), random)

    @rule(random=randoms)
    def the_leader_leaves_and_the_rest_run_out_of_time(self, random):
        self.play_until(lambda: self.table.in_round, random)
        table = self.table
        self.send(table.name(random.choice(table.round.leaders or table.round.still_in)), Leave())
        while table.in_round and not table.seating.paused:
            table.tick()

    @rule(random=randoms, ante=st.sampled_from([1, 7, "25", 500]), wait=st.sampled_from([0, 60]))
    def a_new_ante_is_put_to_the_table(self, random, ante, wait):
        self.get_between_rounds(random)
        self.send(self.anyone(random), Propose(ante))
        for name in self.table.seated:
            if random.random() < 0.7:
                self.send(name, Vote(int(ante), agree=random.random() < 0.7))
        self.table.wait(wait)

    @rule(random=randoms, tops_or_bottoms=st.booleans(), private=st.booleans())
    def the_host_ends_the_game(self, random, tops_or_bottoms, private):
        self.get_between_rounds(random)
        self.table.send(self.table.host, EndGame())
        self.table.send(self.table.host, SetOptions(tops_or_bottoms=tops_or_bottoms))
        self.table.send(self.table.host, SetPrivate(private))
        self.table.send(self.table.host, SetAwayClock(random.choice(AWAY_MINUTES)))


class RaceSimulation(FriendsSimulation):
    races = (True,)

    @rule(random=randoms)
    def the_race_is_run_to_its_end(self, random):
        self.play_until(lambda: self.table.in_round, random)
        table = self.table
        while table.state.round_number:
            begun = table.state.round_id
            self.play_until(
                lambda begun=begun: table.state.round_id > begun or not table.state.round_number,
                random,
            )


class PhoneSimulation(FriendsSimulation):
    table_class = Phone
    races = (False, True)

    def willing_command(self, table, name, random):
        if not enough_players(table.seating) and not table.in_round:
            return AddPlayer()
        return super().willing_command(table, name, random)

    def gets_ready(self, table, name):
        return None if table.state.stage is Stage.WAITING_ROOM else NextRound(table.state.round_id)

    def comes(self, name, random, let_in):
        """A stranger tries the door, and the phone's holder adds a player or a bot."""
        super().comes("Stranger", random, let_in)
        bot = AddBot(random.choice(get_args(Strength)))
        self.send(self.table.host, AddPlayer(random.choice(NAMES)) if let_in else bot)

    @rule()
    def left_alone_the_clocks_run_down_and_the_table_closes(self):
        """This one does not: it waits for its people."""
        table = self.what_if()
        table.wait(7 * 24 * 60 * 60)
        assert (table.due_at, table.seating.closed) == (None, self.table.seating.closed)

    @invariant()
    def no_other_browser_gets_in(self):
        assert not self.table.view("Stranger").seated
