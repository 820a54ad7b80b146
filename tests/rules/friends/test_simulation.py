"""The seeded simulation, over the pot game, the race and one phone."""

from typing import get_args

from tests.rules.friends.harness import Pot
from tests.rules.friends.simulation import PhoneSimulation, PotSimulation, RaceSimulation
from tests.rules.simulation import simulate

EVERYWHERE = {"Refused", "moved on", "Revealed", "a bot's hand", "Called", "Closed", "GameEnded"}


def test_whatever_happens_at_a_pot_table_the_invariants_hold():
    wanted = {
        *EVERYWHERE,
        *(event.__name__ for event in get_args(Pot.game.events)),
        *(f"proposal {how}" for how in ("agreed", "refused", "withdrawn", "lapsed")),
        *("tie", "nobody qualified", "carried pot", "plain push", "cooked"),
    }
    met = simulate(PotSimulation, wanted - {"RaceRoundBegan"}, examples=70, steps=50)
    assert "RaceRoundBegan" not in met


def test_whatever_happens_in_a_race_the_invariants_hold():
    wanted = EVERYWHERE | {"race won", "tied for the win", "TimedOut", "Paused", "Left"}
    met = simulate(RaceSimulation, wanted, examples=60, steps=40)
    assert not {"cooked", "PotWon", "Pushed"} & set(met)


def test_whatever_happens_on_one_phone_the_invariants_hold():
    wanted = EVERYWHERE | {"race won", "PotWon", "cooked", "Left", "Renamed"}
    met = simulate(PhoneSimulation, wanted, examples=60, steps=40)
    assert not {"TimedOut", "SatOut", "Asked", "BecameHost"} & set(met)
