"""Chooses the screen for a seated player, and describes the table to everyone else."""

from tables.friends.rules.state import BetweenRounds, FriendsTable, Round, Turn, WaitingRoom
from tables.friends.screens import (  # noqa: F401  (registers this game's words for its events)
    between_rounds,
    guests,
    hosting,
    narration,
    real_dice,
    rounds,
    settings,
    standings,
    waiting_room,
)
from tables.rules.game import View
from tables.rules.seating.readiness import clear_ready
from tables.screens.fragments import Screen
from tables.screens.invitation import Address, Description


def screen(view: View[FriendsTable], address: Address) -> Screen:
    drawn = _of_the_phase(view, address)
    if not view.state.seating.solo:
        drawn |= guests.regions(view)
    if view.hosting:
        drawn |= hosting.regions(view.state)
    if view.state.seating.paused:
        drawn |= hosting.paused(view)
    return drawn


def touch_up(before: View[FriendsTable], view: View[FriendsTable]) -> Screen | None:
    """Most taps only take a round further or say Ready, and nothing around that changes."""
    old, new = before.state, view.state
    # On a shared phone each hand begins with the hand-over screen.
    if new.seating.paused or view.held != (view.me,):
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
    match phase := view.state.phase:
        case WaitingRoom() if ended := view.state.standings_on_show:
            return standings.on_the_big_screen(view, ended)
        case BetweenRounds():
            return between_rounds.on_the_big_screen(view, phase)
        case Round(current=Turn() as turn) if view.state.options.real_dice:
            return real_dice.on_the_big_screen(view, phase, turn)
        case Round(current=Turn() as turn):
            return rounds.on_the_big_screen(view, phase, turn)
    return None


def spectate(view: View[FriendsTable], address: Address) -> Screen | None:
    """The players' own felt. Between games there is a seat to take, and nothing to watch."""
    match phase := view.state.phase:
        case BetweenRounds():
            return between_rounds.without_a_seat(view, phase)
        case Round(current=Turn() as turn):
            return rounds.without_a_seat(view, phase, turn)
    return None


def describe(table: FriendsTable) -> Description:
    waiting = "Between games" if table.round_id else "Waiting room"
    progress = settings.round_title(table) if table.round_number else waiting
    review = "Standings and highlights" if table.options.race else "Standings and Square up"
    return Description(table.stage, progress, settings.terms(table), review, review_route="night")


def _of_the_phase(view: View[FriendsTable], address: Address) -> Screen:
    match phase := view.state.phase:
        case WaitingRoom() if phase.standings and view.seat.id in phase.readers:
            return standings.screen(view, phase.standings, address)
        case WaitingRoom() if view.state.seating.solo:
            return waiting_room.set_up_one_phone(view)
        case WaitingRoom():
            return waiting_room.screen(view, address)
        case BetweenRounds():
            return between_rounds.screen(view, phase, address)
        case Round(current=Turn() as turn) if view.state.options.real_dice:
            return real_dice.screen(view, phase, turn, address)
        case Round(current=Turn() as turn):
            if view.held[1:] and view.plays_for(turn.seat) and not turn.hand.step:
                return rounds.hand_over(view, phase, turn, address)
            return rounds.screen(view, phase, turn, address)
    raise AssertionError("a round without a hand to play has ended")
