"""Chooses the screen for a seated player, and describes the table to everyone else."""

from tables.rules.game import View
from tables.rules.pot.state import BetweenRounds, PotTable, Round, WaitingRoom
from tables.screens.fragments import Screen
from tables.screens.invitation import Address, Description
from tables.screens.pot import between_rounds, rounds, standings, waiting_room
from tables.screens.pot.narration import stakes


def screen(view: View[PotTable], address: Address) -> Screen:
    match phase := view.state.phase:
        case WaitingRoom() if phase.standings and view.me in phase.readers:
            return standings.screen(view, phase.standings, address)
        case WaitingRoom():
            return waiting_room.screen(view, address)
        case Round():
            return rounds.screen(view, phase, address)
        case BetweenRounds():
            return between_rounds.screen(view, phase, address)


def describe(table: PotTable) -> Description:
    match phase := table.phase:
        case WaitingRoom():
            progress = "Waiting room"
        case Round(number=number) | BetweenRounds(played=Round(number=number)):
            progress = f"Round {number}"
    return Description(phase.stage, progress, stakes(table.options))
