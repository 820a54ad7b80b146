"""Between rounds: who won and why, every hand, and getting ready for the next."""

from functools import partial

from tables.friends.rules import proposals
from tables.friends.rules.commands import KeepReady, NextRound, Propose, Vote
from tables.friends.rules.state import BetweenRounds, FriendsTable
from tables.friends.screens import players, race, real_dice, results, rounds, settings
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.rules.game import View
from tables.rules.hosting import EndGame
from tables.rules.seating.readiness import enough_players
from tables.rules.seating.state import Seat, Stage
from tables.rules.values import SeatId, Seconds
from tables.screens import controls, seats, words
from tables.screens.fragments import LAYOUT, NOTHING, Fragment, Screen, fragment, once_a_move
from tables.screens.invitation import Address
from tables.screens.seats import Plate, Tag

RESULT_IS_READ: Seconds = 3


def screen(view: View[FriendsTable], phase: BetweenRounds, address: Address) -> Screen:
    table, seating = view.state, view.state.seating
    layout = fragment(
        "friends/between_rounds",
        race=table.options.race,
        propose=Propose(""),
        vote=not seating.solo,
        hosting=view.hosting,
        has_dice=table.has_dice,
    )
    screen = {
        LAYOUT: layout,
        "bar": rounds.bar(view, address),
        **outcome(view, phase),
        **readiness(view, phase),
        "proposal": _proposal(view, phase),
        "end-game": fragment("friends/between_rounds#end_game")
        if view.hosting and not phase.last
        else NOTHING,
        "between-rounds-extra": _extra(view),
    }
    if table.options.race:
        return screen | {"sheet": race.sheet(table)}
    return screen | {
        "change-ante": NOTHING
        if phase.last
        else fragment("friends/between_rounds#change_ante", held_up=_held_up(table, phase)),
        "ante": settings.ante_stepper(table.options.ante),
    }


def on_the_big_screen(view: View[FriendsTable], phase: BetweenRounds) -> Screen:
    return without_a_seat(view, phase) | {LAYOUT: fragment("friends/tv/result")}


def without_a_seat(view: View[FriendsTable], phase: BetweenRounds) -> Screen:
    seating = view.state.seating
    waiting = _waiting_for(view, phase, None)
    return {
        LAYOUT: fragment("friends/watched_result"),
        **outcome(view, phase),
        "proposal": _proposal(view, phase),
        "waiting": controls.text(waiting),
        "clock": NOTHING if seating.paused else controls.ready_clock(seating, None),
    }


def readiness(view: View[FriendsTable], phase: BetweenRounds) -> Screen:
    """The regions that say who is ready."""
    seating, me = view.state.seating, view.seat
    waiting = _waiting_for(view, phase, me)
    if view.state.entered:
        waiting = words.sentences(real_dice.last_entry(view.state), waiting)
    return seats.ready_marks(seating, view.state.stage) | {
        "waiting": controls.text(waiting),
        "clock": controls.ready_clock(seating, me),
        "action": _action(view, phase),
    }


def outcome(view: View[FriendsTable], phase: BetweenRounds) -> Screen:
    marks = seats.ready_marks(view.state.seating, view.state.stage)
    return {"result": results.of_the_round(view, phase), "players": _hands(view, phase)} | marks


def _hands(view: View[FriendsTable], phase: BetweenRounds) -> Fragment:
    plates = players.with_own(view, _plates(view.state, phase), partial(_plate, view, phase))
    return seats.hands(plates, with_marks=True)


@once_a_move
def _plates(table: FriendsTable, phase: BetweenRounds) -> list[Plate]:
    ranked = sorted(table.seating.seats, key=lambda seat: _rank(phase, seat.id))
    return list(map(partial(_plate, View(table, None), phase), ranked))


def _waiting_for(view: View[FriendsTable], phase: BetweenRounds, me: Seat | None) -> str:
    if view.state.seating.paused:
        return _("The game is paused.")
    if phase.last:
        return _("That was the last round.")
    if phase.proposal and not (me and me.sitting_out):
        return _("Waiting for the vote on the ante.")
    return controls.waiting_for(view.state.seating, view.state.stage, me) or ""


def _keep_ready_switch(view: View[FriendsTable]) -> Fragment:
    on = view.state.keeps_ready(view.seat.id)
    return controls.switch("keep-ready", _("Keep me ready"), on, KeepReady(not on))


def _extra(view: View[FriendsTable]) -> Fragment:
    table = view.state
    if table.options.real_dice:
        return real_dice.undo_button(table)
    has_ready = table.stage is Stage.BETWEEN_ROUNDS and table.seating.uses_ready
    return _keep_ready_switch(view) if has_ready else NOTHING


def _action(view: View[FriendsTable], phase: BetweenRounds) -> Fragment:
    table, seating = view.state, view.state.seating
    if phase.last:
        if view.hosting:
            return controls.main_button(_("Final standings"), EndGame())
        return controls.idle(_("The standings follow"))
    if table.options.race:
        return controls.come_back(seating, view.seat) or controls.idle(_("Waiting"))
    if seating.solo:
        next_round = NextRound(table.round_id) if enough_players(seating) else None
        return controls.main_button(_("Next round"), next_round)
    auto_ready = table.keeps_ready(view.seat.id) and not _held_up(table, phase)
    return controls.ready_button(seating, view.seat, RESULT_IS_READ if auto_ready else None)


def _held_up(table: FriendsTable, phase: BetweenRounds) -> bool:
    return phase.proposal is not None or table.seating.paused


def _rank(phase: BetweenRounds, seat: SeatId) -> tuple[bool, bool, int]:
    turn = phase.played.last_turn(seat)
    return seat != phase.winner, not phase.played.turn(seat), -turn.score if turn else 1


def _plate(view: View[FriendsTable], phase: BetweenRounds, seat: Seat) -> Plate:
    shown = players.with_total(view, seat)
    turn = phase.played.last_turn(seat.id)
    if turn is None or turn.lost == "left":
        return players.with_a_tray(view, shown).but(tag=shown.tag or Tag(_("No hand"), "quiet"))
    unplayed = (
        Tag(_("No hand"), "quiet")
        if view.state.options.race
        else Tag(pgettext("the only player left in a round", "Last in"))
    )
    result = players.result(view.state, turn, phase.played) if turn.over else unplayed
    return shown.but(
        tray=players.mini_tray(view.state, turn.hand, seat.who),
        tag=shown.tag or result,
        style="leads" if seat.id == phase.winner or seat.id in phase.played.leaders else "",
    )


def _proposal(view: View[FriendsTable], phase: BetweenRounds) -> Fragment:
    if (proposal := phase.proposal) is None:
        return NOTHING
    seating, ante = view.state.seating, proposal.ante
    undecided = [seat.who for seat in proposals.undecided(seating, proposal)]
    asked, mine = view.seated and view.seat.who in undecided, proposal.by == view.me
    return fragment(
        "friends/proposal",
        what=words.say(
            seating.who(proposal.by),
            view.me,
            _("<b>You</b> propose an ante of {ante}."),
            _("{name} proposes an ante of {ante}."),
            ante=words.fill("<b>{}</b>", ante),
        ),
        undecided=words.awaited(undecided, view.me),
        asked=asked,
        mine=mine,
        answerable=not seating.paused and (asked or mine),
        agree=Vote(ante, agree=True),
        refuse=Vote(ante, agree=False),
        clock=controls.clock(
            None if seating.paused else proposal.lapses_at, proposals.PROPOSAL_LASTS
        ),
    )
