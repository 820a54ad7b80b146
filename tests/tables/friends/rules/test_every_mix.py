"""Every mix of house rules, among guests and bots, with claims and leaving, on dice that tie."""

from collections import Counter
from itertools import product
from typing import get_args

import pytest

from tables.friends.rules.commands import SetOptions, Start
from tables.rules.dice import SeededDice
from tables.rules.hosting import AddBot
from tables.rules.moves import Keep, Tie
from tables.rules.seating.commands import AddPlayer, Leave
from tables.rules.seating.readiness import why_not_start
from tests.support import state_machine
from tests.support.depth import EXHAUSTIVE
from tests.support.state_machine import rule
from tests.tables.friends.rules.simulation import (
    OpenTableSimulation,
    PhoneSimulation,
    PotSimulation,
    RaceSimulation,
    RealDiceSimulation,
)
from tests.tables.rules.harness import faces, simple_bots
from tests.tables.rules.simulation import NeverStuck, legal_move

pytestmark = pytest.mark.slow

EITHER = (False, True)
POT_GAMES = [
    SetOptions(race=False, tie=tie, double_24=double, length=length, tops_or_bottoms=tops)
    for tie, double, length, tops in product(get_args(Tie), EITHER, (0, 5), EITHER)
]
RACES = [
    SetOptions(race=True, target=25, equal_turns=equal, tops_or_bottoms=tops)
    for equal, tops in product(EITHER, EITHER)
]
WITH_REAL_DICE = [mix.but(real_dice=True) for mix in POT_GAMES + RACES]
EVERY_TIE = {"Pushed", "CarriedOver", "RollOffBegan", "PotSplit", "PaidDouble"}
COMPANY = {"a guest's hand", "a bot's hand", "Left"}
ONE_PHONE_ROLLS_OFF = "a roll-off on one phone"


class TyingDice(SeededDice):
    def roll(self, throw):
        first, *others = super().roll(throw)
        tying = faces({5: "146666", 6: "222222"}.get(first, "145555"))
        return tying[-throw.dice :] if others else (first,)


class Mixed(NeverStuck):
    dice_class = TyingDice
    first_players = (1, 2, 3)
    mix = None

    def set_the_table(self, random):
        table = self.table
        self.send(table.host, self.mix)
        for name in table.seated:
            if random.random() < 0.6:
                self.send(name, AddPlayer(f"{name}’s child"))
        if random.random() < 0.4:
            self.send(table.host, AddBot("casual"))
        super().set_the_table(random)

    def host_starts(self, table, random):
        return None if why_not_start(table.seating, table.state.stage) else Start()

    def plays(self, table, name, random):
        if table.state.options.real_dice:
            return super().plays(table, name, random)
        roll = table.hand_of(name).roll
        if roll and random.random() < 0.8:
            return Keep(*table.stamp(name), roll)
        return legal_move(table, name, random)

    def look_ahead(self):
        table, seating = self.table, self.table.seating
        if table.state.rolling_off and seating.holders[1:]:
            phones = set(map(seating.holder, table.round.still_in))
            self.met[ONE_PHONE_ROLLS_OFF] += len(phones) == 1
        super().look_ahead()

    @rule()
    def someone_leaves_in_mid_round(self, random):
        self.play_until(lambda: self.table.in_round, random)
        self.send(self.table.name(random.choice(self.table.round.still_in)), Leave())


@pytest.mark.parametrize(
    ("machine", "mixes", "wanted"),
    [
        (PotSimulation, POT_GAMES, EVERY_TIE | COMPANY | {"ClaimGranted", ONE_PHONE_ROLLS_OFF}),
        (RaceSimulation, RACES * 6, COMPANY | {"ClaimGranted", "tied for the win"}),
        (PhoneSimulation, POT_GAMES + RACES, EVERY_TIE | COMPANY | {"race won"}),
        (RealDiceSimulation, WITH_REAL_DICE, EVERY_TIE | {"Undone", "race won", "Left"}),
        (OpenTableSimulation, [SetOptions()] * 8, COMPANY | {"Pushed"}),
    ],
    ids=["pot", "race", "one phone", "real dice", "open table"],
)
def test_under_any_rules_nothing_breaks_anyone_can_leave_and_the_game_can_go_on(
    machine, mixes, wanted
):
    met = Counter()
    with simple_bots():
        for seed, mix in enumerate(mixes * (10 if EXHAUSTIVE else 1)):
            state_machine.run(type("Mix", (Mixed, machine), {"mix": mix})(met), seed, steps=15)
    assert wanted - set(+met) == set()
