"""Chooses the screen for a seated player, and describes the table to everyone else."""

from tables.rules.friends.state import BetweenRounds, FriendsTable, Round, Turn, WaitingRoom
from tables.rules.game import View
from tables.rules.seating.readiness import clear_ready
from tables.screens.fragments import LAYOUT, Screen, fragment
from tables.screens.friends import (
    between_rounds,
    hosting,
    narration,  # noqa: F401  (registers this game's words for its events)
    players,
    rounds,
    settings,
    standings,
    waiting_room,
)
from tables.screens.invitation import Address, Description


def screen(view: View[FriendsTable], address: Address) -> Screen:
    drawn = _of_the_phase(view, address)
    if view.hosting:
        drawn |= hosting.regions(view.state)
    if view.state.seating.paused:
        drawn |= hosting.paused(view)
    return drawn


def touch_up(before: View[FriendsTable], view: View[FriendsTable]) -> Screen | None:
    """Most taps only take a round further or say Ready, and nothing around that changes."""
    old, new = before.state, view.state
    # On one phone each hand begins with the hand-over screen.
    if new.seating.paused or new.seating.one_phone:
        return None
    match old.phase, new.phase:
        case Round(current=Turn() as was) as earlier, Round(current=Turn() as turn) as now:
            same_round = old.but(phase=now) == new and earlier.still_in == now.still_in
            if same_round and old.stage is new.stage:
                redraw = rounds.same_hand if was.seat == turn.seat else rounds.new_hand
                return redraw(view, now, turn)
        case BetweenRounds(), BetweenRounds() as phase:
            if old.but(seating=clear_ready(old.seating)) == new.but(
                seating=clear_ready(new.seating)
            ):
                return between_rounds.readiness(view, phase)
    return None


def watch(view: View[FriendsTable]) -> Screen | None:
    result = fragment("tables/tv/result")
    match phase := view.state.phase:
        case WaitingRoom() if phase.standings and phase.readers:
            return standings.on_the_big_screen(view, phase.standings)
        case BetweenRounds():
            return {LAYOUT: result} | between_rounds.outcome(view, phase)
        case Round(current=Turn() as turn):
            listed = {"players": players.as_a_list(view, phase)}
            return {LAYOUT: fragment("tables/tv/round")} | rounds.felt(view, phase, turn) | listed
    return None


def describe(table: FriendsTable) -> Description:
    waiting = "Between games" if table.round_id else "Waiting room"
    progress = f"Round {table.round_number}" if table.round_number else waiting
    review = "Standings and highlights" if table.options.race else "Standings and Square up"
    return Description(table.stage, progress, settings.terms(table), review)


def _of_the_phase(view: View[FriendsTable], address: Address) -> Screen:
    passed_round = view.holds_the_phone and len(view.state.seating.people) > 1
    match phase := view.state.phase:
        case WaitingRoom() if phase.standings and view.seat.id in phase.readers:
            return standings.screen(view, phase.standings, address)
        case WaitingRoom() if view.holds_the_phone:
            return waiting_room.set_up_one_phone(view)
        case WaitingRoom():
            return waiting_room.screen(view, address)
        case BetweenRounds():
            return between_rounds.screen(view, phase, address)
        case Round(current=Turn() as turn):
            if passed_round and view.plays_for(turn.seat) and not turn.hand.step:
                return rounds.hand_over(view, phase, turn, address)
            return rounds.screen(view, phase, turn, address)
    raise AssertionError("a round without a hand to play has ended")
