"""The field in which an ante is typed or stepped."""

from tables.rules.pot.state import ANTES
from tables.rules.values import Chips
from tables.screens.fragments import Fragment, fragment

STEPS = (ANTES[0], 2, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 250, 300, 400, ANTES[-1])


def stepper(ante: Chips) -> Fragment:
    return fragment("components/stepper", name="ante", label="Ante", value=ante, steps=STEPS)
