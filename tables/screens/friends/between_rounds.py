"""Between rounds: who won and why, every hand, and getting ready for the next."""

from django.utils.safestring import SafeString

from tables.rules.friends import proposals
from tables.rules.friends.commands import NextRound, Propose, Vote
from tables.rules.friends.state import BetweenRounds, FriendsTable, Proposal, Round
from tables.rules.game import View
from tables.rules.seating.readiness import enough_players
from tables.rules.seating.state import Seat
from tables.rules.values import SeatId
from tables.screens import controls, hands, seats, words
from tables.screens.fragments import LAYOUT, NOTHING, Fragment, Screen, fragment
from tables.screens.friends import players, race, rounds, settings
from tables.screens.invitation import Address
from tables.screens.seats import Plate, Tag


def screen(view: View[FriendsTable], phase: BetweenRounds, address: Address) -> Screen:
    table, seating = view.state, view.state.seating
    layout = fragment(
        "tables/friends/between_rounds",
        race=table.options.race,
        propose=Propose(""),
        vote=not seating.one_phone,
    )
    screen = {
        LAYOUT: layout,
        "bar": rounds.bar(view, address),
        **outcome(view, phase),
        **readiness(view, phase),
        "proposal": _proposal(view, phase.proposal) if phase.proposal else NOTHING,
        "end-game": fragment("tables/friends/end_game") if view.hosting else NOTHING,
    }
    if table.options.race:
        return screen | {"sheet": race.sheet(table)}
    return screen | {
        "change-ante": fragment("tables/friends/change_ante", open=phase.proposal is not None),
        "ante": settings.ante_stepper(table.options.ante),
    }


def readiness(view: View[FriendsTable], phase: BetweenRounds) -> Screen:
    """The regions that say who is ready."""
    seating, me = view.state.seating, view.seat
    waiting = controls.waiting_for(seating, view.state.stage, me)
    return seats.ready_marks(seating, view.state.stage) | {
        "waiting": controls.text(waiting or _why_else(view, phase)),
        "clock": controls.ready_clock(seating, me),
        "action": _action(view),
    }


def outcome(view: View[FriendsTable], phase: BetweenRounds) -> Screen:
    marks = seats.ready_marks(view.state.seating, view.state.stage)
    return {"result": _result(view, phase), "players": _hands(view, phase)} | marks


def _result(view: View[FriendsTable], phase: BetweenRounds) -> Fragment:
    if view.state.options.race:
        return fragment("tables/friends/race_waits")
    return _push(view, phase) if phase.winner is None else _win(view, phase, phase.winner)


def _hands(view: View[FriendsTable], phase: BetweenRounds) -> Fragment:
    plates = [_plate(view, phase, seat) for seat in view.state.seating.seats]
    plates.sort(key=lambda shown: _rank(phase, shown.who.seat))
    return seats.hands(plates, with_marks=True)


def _why_else(view: View[FriendsTable], phase: BetweenRounds) -> str:
    if phase.proposal:
        return "Waiting for the ante to be settled."
    return "Add or remove players in the menu." if view.holds_the_phone else ""


def _action(view: View[FriendsTable]) -> Fragment:
    table, seating = view.state, view.state.seating
    if table.options.race:
        return controls.COME_BACK if view.seat.sitting_out else controls.idle("Waiting")
    if seating.one_phone:
        next_round = NextRound(table.round_id) if enough_players(seating) else None
        return controls.main_button("Next round", next_round)
    return controls.ready_button(seating, view.seat)


def _rank(phase: BetweenRounds, seat: SeatId) -> tuple[bool, int]:
    turn = phase.played.turn(seat)
    return seat != phase.winner, -turn.score if turn else 1


def _plate(view: View[FriendsTable], phase: BetweenRounds, seat: Seat) -> Plate:
    shown = players.with_total(view, seat)
    turn = phase.played.turn(seat.id)
    if turn is None or turn.lost == "left":
        return players.with_a_tray(view, shown).but(tag=shown.tag or Tag("No hand", "quiet"))
    result = players.result(view.state, turn, phase.played) if turn.over else Tag("Last in")
    return shown.but(
        tray=hands.tray(turn.hand, seat.who.colour, "mini"),
        tag=shown.tag or result,
        style="leads" if seat.id == phase.winner or seat.id in phase.played.leaders else "",
    )


def _win(view: View[FriendsTable], phase: BetweenRounds, winner: SeatId) -> Fragment:
    who, turn = view.state.seating.who(winner), phase.played.turn(winner)
    return fragment(
        "tables/friends/won",
        name=seats.name(who),
        mine=winner == view.me,
        pot=phase.won,
        tray=hands.tray(turn.hand, who.colour) if turn and turn.score else None,
        why=_why(view, phase.played, winner),
        next=_next(view, phase.played),
    )


def _why(view: View[FriendsTable], played: Round, winner: SeatId) -> str:
    if len(played.still_in) == 1:
        return "Everyone else left the round."
    seating = view.state.seating
    best = words.whose(seating.who(winner), view.me, "Your")
    second = max((turn for turn in played.turns if turn.seat != winner), key=lambda t: t.score)
    if not second.score:
        return words.fill("{} <b>{}</b> is unbeaten.", best, played.to_beat)
    beaten = words.whose(seating.who(second.seat), view.me)
    return words.fill("{} <b>{}</b> beats {} {}.", best, played.to_beat, beaten, second.score)


def _push(view: View[FriendsTable], phase: BetweenRounds) -> Fragment:
    played = phase.played
    tied = words.names([view.state.seating.who(seat) for seat in played.leaders], view.me, "You")
    why = words.fill("{} tie on <b>{}</b>.", tied, played.to_beat) if tied else "Nobody scored."
    return fragment(
        "tables/friends/pushed", why=why, carried=view.state.pot, next=_next(view, played)
    )


def _next(view: View[FriendsTable], played: Round) -> SafeString | None:
    seating = view.state.seating
    order = seating.round_from(view.state.starter, among={seat.id for seat in seating.playing})
    if not order:
        return None
    return words.say(seating.who(order[0]), view.me, "[start|starts] round {}.", played.number + 1)


def _proposal(view: View[FriendsTable], proposal: Proposal) -> Fragment:
    seating, ante = view.state.seating, proposal.ante
    undecided = [seat.who for seat in proposals.undecided(seating, proposal)]
    return fragment(
        "tables/friends/proposal",
        what=words.say(seating.who(proposal.by), view.me, "[propose|proposes] an ante of"),
        ante=ante,
        undecided=words.names(undecided, view.me),
        asked=view.seat.who in undecided,
        mine=proposal.by == view.me,
        agree=Vote(ante, agree=True),
        refuse=Vote(ante, agree=False),
        clock=controls.clock(
            None if seating.paused else proposal.lapses_at, proposals.PROPOSAL_LASTS
        ),
    )
