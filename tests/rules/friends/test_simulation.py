"""The seeded simulation, over the pot game, the race and one phone."""

from typing import get_args

from tests.rules.friends.harness import Pot
from tests.rules.friends.simulation import PhoneSimulation, PotSimulation, RaceSimulation
from tests.rules.simulation import simulate

EVERYWHERE = {"Refused", "moved on", "Revealed", "a bot's hand", "Called", "Closed", "GameEnded"}


def test_whatever_happens_at_a_pot_table_the_invariants_hold():
    met = simulate(PotSimulation, examples=70, steps=50)
    wanted = {
        *EVERYWHERE,
        *(event.__name__ for event in get_args(Pot.game.events)),
        *(f"proposal {how}" for how in ("agreed", "refused", "withdrawn", "lapsed")),
        *("tie", "nobody qualified", "carried pot", "plain push", "cooked"),
    }
    assert wanted - set(met) == {"RaceRoundBegan"}


def test_whatever_happens_in_a_race_the_invariants_hold():
    met = simulate(RaceSimulation, examples=30, steps=40)
    assert EVERYWHERE | {"race won", "tied for the win", "TimedOut", "Paused", "Left"} <= set(met)
    assert not {"cooked", "PotWon", "Pushed"} & set(met)


def test_whatever_happens_on_one_phone_the_invariants_hold():
    met = simulate(PhoneSimulation, examples=30, steps=40)
    assert EVERYWHERE | {"race won", "PotWon", "cooked", "Left", "Renamed"} <= set(met)
    assert not {"TimedOut", "SatOut", "Asked", "BecameHost"} & set(met)
