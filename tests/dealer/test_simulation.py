"""The seeded simulation, over both dealer games."""

from collections import Counter
from typing import get_args

import pytest

from dealer.rules.bets import Bet
from dealer.rules.messages import OWN_EVENTS, SetBet, SetSideBet, Settled, Staked, TopUp
from dealer.rules.state import DEALER
from tables.rules.moves import Rolled
from tables.rules.seating.commands import Ready
from tests.dealer.harness import SIDES, Alone, Dealer
from tests.support.state_machine import invariant, rule
from tests.tables.rules.simulation import NeverStuck, Simulation, legal_move, simulate
from tests.tables.screens.simulation import DrawsPages


class TableSimulation(Simulation):
    table_class = Dealer

    def willing_command(self, table, name, random):
        state, seat = table.state, table.seat_id(name)
        if state.in_play:
            return legal_move(table, name, random) if state.has_hand_to_play(seat) else None
        bets, chips = state.bets_of(seat), table.chips(name)
        if chips < 10:
            return TopUp()
        if bets.total > chips:
            return SetSideBet(min(bets.sides), on=False) if bets.sides else SetBet(10)
        if table.seating.solo:
            return legal_move(table, name, random)
        return None if name in table.readied else Ready(True, table.seating.ready_check)

    def progress(self, table):
        return table.state.round_id

    def field_values(self, random):
        round_id = self.table.state.round_id
        return super().field_values(random) | {
            "round": [round_id, round_id, round_id + 1, round_id - 1],
            "step": [0, 1, 2],
            "bet": [0, 10, 15, "200", 500, 510],
            "side": list(Bet),
            "on": [True, True, False],
        }

    def milestones(self, event):
        names = super().milestones(event)
        if isinstance(event, Settled):
            names += [event.ending, (event.bet, event.gain > 0)]
        return names

    @rule(chips=[0, 9, 40, 2000])
    def a_wallet_changes_at_another_table(self, random, chips):
        self.open_another_if_closed(random)
        self.table.leave_with(chips, random.choice(self.table.seated))
        self.table.attend(self.table.online)

    @rule()
    def a_player_gets_ready_and_then_loses_everything_elsewhere(self, random):
        self.play_until(lambda: not self.table.state.in_play, random)
        table, name = self.table, random.choice(self.table.seated)
        self.send(name, Ready(True, table.seating.ready_check))
        table.leave_with(0, name)
        table.wait(20)
        self.send(name, TopUp())
        table.attend(table.online)

    @rule()
    def rounds_are_played_with_every_side_bet(self, random):
        self.play_until(lambda: not self.table.state.in_play, random)
        table, name = self.table, random.choice(self.table.seated)
        table.leave_with(2000, name)
        for side in SIDES:
            table.send(name, SetSideBet(side, on=True))
        for _ in range(3):
            self.play_a_round(random)

    def play_a_round(self, random):
        table, before = self.table, self.table.state.round_id
        self.play_until(lambda: table.state.round_id > before and not table.state.in_play, random)

    @invariant
    def chips_are_conserved(self):
        assert sum(self.table.ledger.values()) == 0
        assert all(chips >= 0 for chips in self.table.funds.values())

    @invariant
    def every_bet_is_open_or_was_settled_once(self):
        table, open_bets = self.table, Counter()
        for event in table.events:
            if isinstance(event, Staked):
                open_bets.update((event.who.seat, *stake) for stake in event.bets.stakes.items())
            elif isinstance(event, Settled):
                open_bets[event.who.seat, event.bet, event.stake] -= 1
                assert open_bets[event.who.seat, event.bet, event.stake] == 0
        plays = table.state.round.plays.values()
        still = {(play.seat, *stake) for play in plays for stake in play.open_stakes.items()}
        assert set(+open_bets) == still
        assert table.state.in_play or not still

    @invariant
    def the_dealer_has_no_dice_while_anyone_has_a_hand_to_play(self):
        table = self.table
        if any(map(table.state.has_hand_to_play, table.seating.order)):
            rounds = {event.round for event in table.told(Rolled) if event.who == DEALER}
            assert table.state.round_id not in rounds
            assert table.state.round.dealer.step == 0


class AloneSimulation(TableSimulation):
    table_class = Alone

    @rule()
    def left_alone_the_clocks_run_down_and_the_table_closes(self, random):
        """Not this one: it waits for its player for ever."""
        table = self.what_if()
        table.wait(60)
        assert table.due_at is None
        assert table.seating.closed == self.table.seating.closed


class DrawnTable(DrawsPages, TableSimulation):
    pass


class DrawnAlone(DrawsPages, AloneSimulation):
    pass


def test_whatever_happens_at_a_dealer_table_the_invariants_hold():
    wanted = {
        *(event.__name__ for event in get_args(OWN_EVENTS)),
        *((bet, won) for bet in Bet for won in (True, False)),
        *("played", "forfeited", "refunded", "Refused", "moved on", "Asked", "Closed"),
    }
    met = simulate(TableSimulation, wanted - {"Adjusted"}, examples=25, steps=50)
    assert "Adjusted" not in met


def test_whatever_happens_alone_the_invariants_hold():
    wanted = {"played", "forfeited", "refunded", "ToppedUp", "Refused"}
    simulate(AloneSimulation, wanted, examples=30, steps=50)


@pytest.mark.slow
def test_after_any_command_anyone_can_leave_and_the_game_can_go_on():
    watched = type("Watched", (NeverStuck, TableSimulation), {"first_players": (1, 2, 3)})
    simulate(watched, {"Settled", "Left"}, examples=20, steps=25)


@pytest.mark.slow
def test_every_state_that_the_simulation_reaches_can_be_drawn_for_everyone():
    simulate(DrawnTable, {"Settled", "PlayedFor", "Left"}, examples=8, steps=30)
    simulate(DrawnAlone, {"Settled", "ToppedUp"}, examples=8, steps=30)
