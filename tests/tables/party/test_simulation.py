"""Seeded parties, at which anything may be sent at any time."""

import pytest

from tables.live.viewer import Viewer
from tables.party.rules.messages import Begin, PartyEnded, RoundClosed, SetFinish, SetPlaying
from tables.party.rules.state import Lobby, Podium
from tables.party.rules.time_of_day import Zone
from tables.party.screens.audience import affected_seats
from tables.rules.hand import Variant
from tables.rules.hosting import Pause, PlayAgain
from tables.rules.seating.commands import ComeBack
from tests.support.state_machine import invariant, rule
from tests.tables.party.harness import PartyTable
from tests.tables.rules.harness import player_id
from tests.tables.rules.simulation import NeverStuck, Simulation, legal_move, simulate
from tests.tables.screens.simulation import ADDRESS, DrawsPages, update

WANTED = {
    "PlaceRevealed",
    "PartyEnded",
    "PlayedOut",
    "SatOut",
    "ClaimGranted",
    "FinishSet",
    "moved on",
}


class Parties(Simulation):
    table_class = PartyTable

    def willing_command(self, table, name, random):
        party, seat = table.state, table.seat_id(name)
        if (
            seat in party.runners
            and isinstance(party.phase, Lobby)
            and not party.has_enough_players
        ):
            return SetPlaying(True)
        if name == table.host:
            if table.seating.paused:
                return Pause(False)
            if isinstance(party.phase, Podium):
                return PlayAgain()
            if isinstance(party.phase, Lobby):
                if party.finish:
                    return SetFinish()
                return Begin() if party.has_enough_players else None
        if table.seating.seat(seat).sitting_out:
            return ComeBack()
        if party.has_hand_to_play(seat) and not table.seating.paused:
            return legal_move(table, name, random)
        return None

    def progress(self, table):
        return len(table.told(RoundClosed))

    def field_values(self, random):
        round_id = self.table.state.round_id
        return super().field_values(random) | {
            "round": [round_id, round_id, round_id - 1],
            "step": range(4),
            "variant": [None, *Variant],
            "rounds": [None, 5, 5, 20],
            "clock": [None, 30, 90],
            "time": [None, "00:30", "01:00", "noon-ish"],
            "zone": [Zone(), Zone(), Zone(0, 1500, 60)],
            "playing": [True, False],
            "strength": ["casual", "perfect"],
            "after": [None, 0],
            "paused": [True, False],
        }

    @rule(seconds=[15, 300])
    def the_server_is_down(self, random, seconds):
        if not self.table.seating.closed:
            self.table.outage(seconds)

    @invariant
    def every_total_is_its_start_and_its_hands(self):
        party = self.table.state
        assert all(len(score.hands) == party.played for score in party.scores.values())
        for ended in self.table.told(PartyEnded)[-1:]:
            standings = ended.standings
            for seat, score in standings.scores.items():
                last = (score.hands[-1] or 0) * standings.doubled
                assert score.total == score.start + sum(filter(None, score.hands)) + last
                assert score.total == score.start + sum(filter(None, standings.points(seat)))


class PartiesOnScreen(DrawsPages, Parties):
    @rule()
    def a_phone_that_a_command_does_not_concern_would_show_nothing_new(self, random):
        table = self.table
        for _ in range(8):
            before, told = table.state, len(table.events)
            viewers = {name: Viewer(player_id(name), ADDRESS) for name in [*table.seated, "Z"]}
            for viewer in viewers.values():
                viewer.see(update(table))
                viewer.version = 0
            names = random.sample(table.seated, len(table.seated))
            if names and random.random() < 0.3:
                random.choice([table.connect, table.disconnect])(names[0])
            else:
                self.willing_step(table, names, random)
            if (concerned := affected_seats(before, table.state)) is None:
                continue
            owners = frozenset(table.state.seating.owners[seat] for seat in concerned)
            news = update(table, table.events[told:]).but(version=1, affected=owners)
            for viewer in viewers.values():
                if viewer.skip(news):
                    viewer.version = 0
                    assert not viewer.see(update(table, table.events[told:]))
                    self.met["skipped"] += 1


def test_a_few_parties_keep_every_promise_and_can_always_be_drawn():
    simulate(PartiesOnScreen, {"RoundClosed", "skipped"}, examples=2, steps=12)


@pytest.mark.slow
def test_many_parties_keep_every_promise():
    simulate(Parties, WANTED, examples=40, steps=40)


@pytest.mark.slow
def test_after_any_command_anyone_can_leave_and_the_party_can_go_on():
    watched = type("Watched", (NeverStuck, Parties), {"first_players": (1, 2, 3)})
    simulate(watched, {"PartyEnded", "SatOut", "Left"}, examples=20, steps=25)
