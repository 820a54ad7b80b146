"""The state machines of the pot game, the race and one phone."""

from typing import get_args

from tables.friends.rules.commands import (
    EnterScore,
    NextRound,
    Propose,
    SetOptions,
    Start,
    Undo,
    Vote,
)
from tables.friends.rules.events import (
    GameEnded,
    ProposalEnded,
    Pushed,
    RaceRoundBegan,
    RoundPlayed,
)
from tables.friends.rules.proposals import open_proposal
from tables.friends.rules.state import BetweenRounds, Options, WaitingRoom
from tables.rules.bots import Pace
from tables.rules.hand import Variant
from tables.rules.hosting import AddBot, EndGame, Pause, PlayAgain
from tables.rules.moves import HandEnded, Tie
from tables.rules.seating.commands import AddPlayer, ComeBack, Kick, Leave, React, Ready, SetPrivate
from tables.rules.seating.events import Left
from tables.rules.seating.readiness import enough_players, why_not_start
from tables.rules.seating.state import AWAY_MINUTES, Stage, Strength
from tests.support.state_machine import invariant, rule
from tests.tables.friends.rules.harness import Open, Phone, Pot
from tests.tables.rules.simulation import NAMES, PEOPLE, Simulation, legal_move

HOUSE_RULES = {
    "tie": get_args(Tie),
    "double_24": (False, True),
    "length": (0, 0, 5, 10, 20),
    "bots": get_args(Pace),
}


class FriendsSimulation(Simulation):
    table_class = Pot
    races = ()
    house_rules = HOUSE_RULES

    def willing_command(self, table, name, random):
        phase = table.state.phase
        if table.seating.paused:
            return Pause(False) if name == table.host else None
        if name in table.sitting_out:
            return ComeBack()
        if table.in_round:
            return self.plays(table, name, random) if table.turn == name else None
        if isinstance(phase, BetweenRounds) and phase.last:
            return EndGame() if name == table.host else None
        if isinstance(phase, WaitingRoom):
            if table.seat_id(name) in phase.readers:
                return PlayAgain()
            if name == table.host:
                return self.host_starts(table, random)
        if table.state.stage is Stage.INTERVAL:
            return None
        return self.gets_ready(table, name)

    def plays(self, table, name, random):
        return legal_move(table, name, random)

    def host_starts(self, table, random):
        if table.state.options.race not in self.races or table.state.options.target > 40:
            tops, equal = random.random() < 0.5, random.random() < 0.7
            race = random.choice(self.races)
            chosen = SetOptions(tops_or_bottoms=tops, race=race, target=25, equal_turns=equal)
            return chosen.but(
                **{rule: random.choice(self.house_rules[rule]) for rule in self.house_rules}
            )
        return None if why_not_start(table.seating, table.state.stage) else Start()

    def gets_ready(self, table, name):
        if table.seating.is_guest(table.seat_id(name)):
            return None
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
            **{rule: [None, None, *values] for rule, values in HOUSE_RULES.items()},
            "real_dice": [None, *self.house_rules.get("real_dice", [])],
            "starter": [None, *table.seating.owners, 99],
            "on": [True, False],
            "entry": [table.state.entry] * 3 + [table.state.entry - 1],
            "score": [0, 3, 4, 20, 24, 25, "cooked"],
            "minutes": [1, 2, 3],
            "away_minutes": [None, None, 0, 1, 5],
            "paused": [True, False],
            "strength": get_args(Strength),
            "name": ["Sam", "Player 2", " "],
            "after": [None, table.seating.order[-1] if table.seating.order else 1, 99],
            "other": [*table.seating.owners, 99],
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
            case Left() if event.who.bot or event.why == "away":
                names.append("a bot left" if event.who.bot else "sat out too long")
            case HandEnded() if event.who.seat in self.table.seating.guests:
                names.append("a guest's hand")
            case HandEnded() if event.who.bot:
                names.append("a bot's hand")
        if isinstance(event, HandEnded) and event.hand.cooked:
            names.append("cooked")
        return names

    @rule(variant=Variant, tops_or_bottoms=(False, True))
    def the_host_picks_options(self, random, variant, tops_or_bottoms):
        self.send(self.table.host, SetOptions(None, variant, tops_or_bottoms))

    @rule(strength=get_args(Strength))
    def a_bot_is_added_and_plays(self, random, strength):
        self.play_until(lambda: self.table.state.stage is not Stage.ROUND, random)
        self.send(self.table.host, AddBot(strength))
        for _ in range(2):
            self.players_get_on_with_it(random, commands=20)
            self.table.wait(20)

    @rule(removed=(False, True))
    def someone_shares_their_phone(self, random, removed):
        self.play_until(lambda: self.table.state.stage is not Stage.ROUND, random)
        table, holder = self.table, self.anyone(random)
        self.send(holder, AddPlayer(random.choice(NAMES)))
        self.players_get_on_with_it(random, commands=20)
        if removed and table.seating.guests:
            self.send(holder, Kick(random.choice(list(table.seating.guests))))

    @invariant
    def guests_follow_their_holder(self):
        seating = self.table.seating
        for guest in seating.people:
            holder = seating.seat(seating.holder(guest.id))
            assert guest.online == holder.online
            if not (guest.sitting_out or holder.sitting_out):
                assert guest.ready == holder.ready
        if seating.one_phone:
            assert {seating.guests[seat.id] for seat in seating.people} <= {seating.host}
        assert seating.one_phone == (self.table.game.name == "phone")

    @rule()
    def a_round_is_played_amid_noise(self, random):
        self.play_until(lambda: self.table.in_round, random)
        for _ in range(3):
            self.send(self.anyone(random), React("🔥"))
            self.browsers_send_anything(random)
            self.players_get_on_with_it(random, commands=2)

    @invariant
    def the_player_to_move_is_at_the_table_and_their_clock_runs(self):
        table = self.table
        if table.in_round:
            assert set(table.round.still_in) <= set(table.seating.order)
            assert not table.seating.seat(table.state.turn.seat).sitting_out
            if not (table.seating.paused or table.seating.solo):
                assert table.due_at <= table.now + table.seating.away_after

    @invariant
    def a_covered_die_has_no_face(self):
        if self.table.in_round:
            hand = self.table.hand_of(self.table.turn)
            assert not (hand.covered and hand.roll)

    @invariant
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

    @invariant
    def a_race_goes_on_only_while_nobody_has_won_it(self):
        table, options = self.table, self.table.state.options
        if options.race and table.in_round and not options.equal_turns:
            assert all(table.state.points(seat) < options.target for seat in table.seating.order)


class PotSimulation(FriendsSimulation):
    races = (False,)

    def get_between_rounds(self, random):
        self.play_until(lambda: isinstance(self.table.state.phase, BetweenRounds), random)

    @rule()
    def the_leader_leaves_and_the_rest_run_out_of_time(self, random):
        self.play_until(lambda: self.table.in_round, random)
        table = self.table
        self.send(table.name(random.choice(table.round.leaders or table.round.still_in)), Leave())
        while table.in_round and not table.seating.paused:
            table.tick()

    @rule(ante=[1, 7, "25", 500], wait=[0, 60])
    def a_new_ante_is_put_to_the_table(self, random, ante, wait):
        self.get_between_rounds(random)
        self.send(self.anyone(random), Propose(ante))
        for name in self.table.seated:
            if random.random() < 0.7:
                self.send(name, Vote(int(ante), agree=random.random() < 0.7))
        self.table.wait(wait)

    @rule(tops_or_bottoms=(False, True), private=(False, True))
    def the_host_ends_the_game(self, random, tops_or_bottoms, private):
        self.get_between_rounds(random)
        self.table.send(self.table.host, EndGame())
        self.table.send(self.table.host, SetOptions(tops_or_bottoms=tops_or_bottoms))
        self.table.send(self.table.host, SetPrivate(private))
        self.table.send(self.table.host, SetOptions(away_minutes=random.choice(AWAY_MINUTES)))


class RaceSimulation(FriendsSimulation):
    races = (True,)

    @rule()
    def the_race_is_run_to_its_end(self, random):
        self.play_until(lambda: self.table.in_round, random)
        table = self.table
        while table.state.round_number:
            begun = table.state.round_id
            self.play_until(
                lambda begun=begun: table.state.round_id > begun or not table.state.round_number,
                random,
            )


class OpenTableSimulation(FriendsSimulation):
    table_class = Open
    first_players = (1, 2, 3, 4)

    def set_the_table(self, random):
        """It starts by itself."""

    def willing_command(self, table, name, random):
        if name in table.sitting_out:
            return ComeBack()
        return self.plays(table, name, random) if table.turn == name else None

    @rule()
    def a_round_is_played_out(self, random):
        self.play_until(lambda: self.table.in_round, random)
        self.play_until(lambda: not self.table.in_round, random)

    @invariant
    def it_has_four_seats_the_default_rules_and_no_host(self):
        table, seating = self.table, self.table.seating
        assert len(seating.people) <= 4
        assert not table.in_round or len(table.round.turns) <= 4
        assert table.in_round or seating.closed or len(seating.seats) >= 4
        assert table.state.options == Options()
        assert not any(table.view(name).hosting for name in PEOPLE)
        assert (seating.requests, seating.paused) == ((), False)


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
    def left_alone_the_clocks_run_down_and_the_table_closes(self, random):
        """This one does not: it waits for its people."""
        table = self.what_if()
        table.wait(7 * 24 * 60 * 60)
        assert (table.due_at, table.seating.closed) == (None, self.table.seating.closed)

    @invariant
    def no_other_browser_gets_in(self):
        assert not self.table.view("Stranger").seated


class RealDiceSimulation(PhoneSimulation):
    """Its scores are few, so that there are many ties."""

    house_rules = HOUSE_RULES | {"real_dice": (True,)}

    def plays(self, table, name, random):
        if not table.state.options.real_dice:
            return super().plays(table, name, random)
        return EnterScore(table.state.entry, random.choice([0, 20, 20, 24]))

    def host_starts(self, table, random):
        bots = (Kick(seat.id) for seat in table.seating.seats if seat.who.bot)
        return next(bots, None) or super().host_starts(table, random)

    def comes(self, name, random, let_in):
        super().comes(name, random, let_in=True)

    @rule(undos=range(1, 9))
    def entries_are_taken_back(self, random, undos):
        self.players_get_on_with_it(random, commands=20)
        for _ in range(undos):
            self.send(self.table.host, Undo(self.table.state.entry))

    @invariant
    def each_round_id_has_one_record(self):
        table = self.table
        if not table.seating.closed:
            assert len(table.told(RoundPlayed)) == table.state.round_id - table.in_round
