"""The seeded simulation, over the pot game, the race and one phone."""

from typing import get_args

from tests.tables.friends.rules.harness import Pot
from tests.tables.friends.rules.simulation import (
    OpenTableSimulation,
    PhoneSimulation,
    PotSimulation,
    RaceSimulation,
    RealDiceSimulation,
)
from tests.tables.rules.simulation import simulate

EVERYWHERE = {
    "Refused",
    "moved on",
    "Revealed",
    "a bot's hand",
    "a guest's hand",
    "Called",
    "Closed",
    "GameEnded",
}
REAL_DICE = {"StarterPicked", "ScoreEntered", "Undone"}


def test_whatever_happens_at_a_pot_table_the_invariants_hold():
    wanted = {
        *EVERYWHERE,
        *(event.__name__ for event in get_args(Pot.game.events)),
        *(f"proposal {how}" for how in ("agreed", "refused", "withdrawn", "lapsed")),
        *("tie", "nobody qualified", "carried pot", "plain push", "cooked"),
    }
    met = simulate(PotSimulation, wanted - {"RaceRoundBegan", *REAL_DICE}, examples=70, steps=50)
    assert "RaceRoundBegan" not in met


def test_whatever_happens_in_a_race_the_invariants_hold():
    wanted = EVERYWHERE | {"race won", "tied for the win", "TimedOut", "Paused", "Left"}
    wanted |= {"ClaimGranted"}
    met = simulate(RaceSimulation, wanted, examples=60, steps=40)
    assert not {"cooked", "PotWon", "Pushed"} & set(met)


def test_whatever_happens_on_one_phone_the_invariants_hold():
    wanted = EVERYWHERE | {"race won", "PotWon", "cooked", "Left", "Renamed"}
    met = simulate(PhoneSimulation, wanted, examples=60, steps=40)
    assert not {"TimedOut", "SatOut", "Asked", "Claimed", "BecameHost"} & set(met)


def test_whatever_is_entered_and_undone_with_real_dice_the_invariants_hold():
    rules = {"Pushed", "CarriedOver", "RollOffBegan", "PotSplit", "PaidDouble"}
    wanted = REAL_DICE | rules | {"GameEnded", "race won"}
    assert wanted <= set(simulate(RealDiceSimulation, wanted, examples=40, steps=30))


def test_whatever_happens_at_an_open_table_the_invariants_hold():
    wanted = {"Refused", "moved on", "PotWon", "Pushed", "TimedOut", "Closed"}
    wanted |= {"a bot's hand", "a guest's hand", "a bot left", "sat out too long"}
    met = simulate(OpenTableSimulation, wanted, examples=40, steps=40)
    assert not {"Asked", "Claimed", "BecameHost", "OptionsSet", "Proposed", "GameEnded"} & set(met)
