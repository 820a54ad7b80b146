"""The three modes among friends: a shared table, one phone, and an open table."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from django.utils.translation import gettext_noop

from tables.friends.recap.results import finished_games
from tables.friends.rules import one_phone
from tables.friends.rules.events import GameEnded, TurnBegan
from tables.friends.rules.game import FriendsGame, OnePhoneGame, OpenTableGame
from tables.friends.rules.state import BetweenRounds, FriendsTable, Round, Turn, WaitingRoom
from tables.friends.rules.waiting_room import same_rules
from tables.friends.screens import (  # noqa: F401  (narration registers this game's log lines)
    between_rounds,
    guests,
    hosting,
    narration,
    open_table,
    real_dice,
    rounds,
    settings,
    standings,
    waiting_room,
)
from tables.language.current import gettext as _
from tables.models import Table
from tables.modes import Mode
from tables.rules.chosen_rules import choice_of
from tables.rules.game import View
from tables.rules.moves import MOVE_EVENTS
from tables.rules.results import Result
from tables.rules.seating.commands import AddPlayer
from tables.rules.seating.events import Closed
from tables.rules.seating.readiness import clear_ready
from tables.rules.values import Command, Event, PlayerId, SeatId
from tables.screens.fragments import Fragment, Screen, once_a_move
from tables.screens.invitation import Address, Description

_ABOUT_ONE_SEAT = MOVE_EVENTS | TurnBegan


class _AmongFriends(Mode[FriendsTable]):
    styles = ("css/night.css", "css/real_dice.css")
    big_screen_styles = ("css/friends_tv.css",)
    big_screen_scripts = ("js/awaited.js",)

    def screen(self, view: View[FriendsTable], address: Address) -> Screen:
        drawn = _phase_screen(view, address)
        if not view.state.seating.solo:
            drawn |= guests.regions(view)
        if view.hosting:
            drawn |= hosting.regions(view.state)
        if view.state.seating.paused:
            drawn |= hosting.paused(view)
        return drawn

    def describe(self, state: FriendsTable) -> Description:
        waiting = _("Between games") if state.round_id else _("Waiting room")
        progress = settings.round_title(state) if state.round_number else waiting
        review = (
            _("Standings and highlights") if state.options.race else _("Standings and Square up")
        )
        return Description(
            state.stage, progress, settings.all_terms(state), review, review_route="night"
        )

    def lesson(self, state: FriendsTable) -> Fragment:
        return settings.lesson(state.options)

    def big_screen(self, view: View[FriendsTable]) -> Screen | None:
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

    def spectate(self, view: View[FriendsTable], address: Address) -> Screen | None:
        """Between games there is nothing to watch, and a visitor is offered a seat."""
        match phase := view.state.phase:
            case BetweenRounds():
                return between_rounds.without_a_seat(view, phase)
            case Round(current=Turn() as turn):
                return rounds.without_a_seat(view, phase, turn)
        return None

    def changed_regions(
        self, before: View[FriendsTable], view: View[FriendsTable]
    ) -> Screen | None:
        """A fast path for moves within a round and for Ready, which change only a few regions."""
        # On a shared phone each hand begins with the hand-over screen.
        redraw = _fast_path(before.state, view.state) if view.held == (view.me,) else None
        return redraw(view) if redraw else None

    def reader(self, events: Iterable[Event], me: SeatId | None) -> SeatId | None:
        for event in events:
            if not isinstance(event, _ABOUT_ONE_SEAT) or event.who.seat == me:
                return me
        return None


class FriendsMode(_AmongFriends):
    game = FriendsGame()
    title = gettext_noop("Table")
    endings = (GameEnded, Closed)
    carries_rules = True

    def rules_chosen(self, state: FriendsTable, player: PlayerId) -> Command | None:
        rules = choice_of(player, state.seating, state.chosen, state.house_rules)
        return same_rules(rules) if rules else None

    def results(self, table: Table, state: FriendsTable) -> Iterator[Result]:
        return finished_games(table, state.seating)


class OnePhoneMode(FriendsMode):
    game = OnePhoneGame()
    # Translators: A way to play, in which one phone is passed round.
    title = gettext_noop("One phone")

    def names_to_reuse(self, previous: FriendsTable) -> list[str]:
        return one_phone.last_names(previous)

    def seat_guests(self, names: list[str]) -> list[Command]:
        return [AddPlayer(name) for name in names] or [AddPlayer()]


class OpenTableMode(_AmongFriends):
    """Its rounds look like any other table's, and a clock takes the place of Ready."""

    game = OpenTableGame()
    # Translators: A noun: a public table that never stops, where anyone may sit down.
    title = gettext_noop("Open table")

    def screen(self, view: View[Any], address: Address) -> Screen:
        match view.state.phase:
            case WaitingRoom():
                return open_table.taking_seats(view, address) | guests.regions(view)
            case BetweenRounds():
                return super().screen(view, address) | open_table.countdown(view)
        return super().screen(view, address)

    def describe(self, state: FriendsTable) -> Description:
        return super().describe(state).but(stakes=open_table.terms(state, timed=True))


@once_a_move
def _fast_path(
    old: FriendsTable, new: FriendsTable
) -> Callable[[View[FriendsTable]], Screen] | None:
    if new.seating.paused:
        return None
    match old.phase, new.phase:
        case Round(current=Turn() as was) as earlier, Round(current=Turn() as turn) as now:
            same_round = old.but(phase=now) == new and earlier.still_in == now.still_in
            if same_round and old.stage is new.stage:
                redraw = rounds.same_hand if was.seat == turn.seat else rounds.new_hand
                return partial(redraw, round_=now, turn=turn)
        case BetweenRounds(), BetweenRounds() as phase:
            if _with_nobody_ready(old) == _with_nobody_ready(new):
                return partial(between_rounds.readiness, phase=phase)
    return None


def _with_nobody_ready(table: FriendsTable) -> FriendsTable:
    return table.but(seating=clear_ready(table.seating))


def _phase_screen(view: View[FriendsTable], address: Address) -> Screen:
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
