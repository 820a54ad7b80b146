"""Between rounds: who won and why, every hand, and getting ready for the next."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from tables.rules.game import View
from tables.rules.hand import Hand
from tables.rules.pot import proposals
from tables.rules.pot.commands import EndGame, Propose, Vote
from tables.rules.pot.state import BetweenRounds, PotTable, Proposal, Round
from tables.rules.seating.state import Seat
from tables.rules.values import SeatId
from tables.screens import controls, hands, words
from tables.screens.fragments import LAYOUT, NOTHING, Fragment, Screen, fragment
from tables.screens.invitation import Address
from tables.screens.pot import antes, rounds
from tables.screens.seats import Plate, Tag, plate


def screen(view: View[PotTable], phase: BetweenRounds, address: Address) -> Screen:
    table, seating, me = view.state, view.state.seating, view.seat
    plates = [_plate(view, phase, seat) for seat in seating.seats]
    plates.sort(key=lambda shown: _rank(phase, shown.who.seat))
    waiting = controls.waiting_for(seating, phase.stage, me)
    return {
        LAYOUT: fragment("tables/pot/between_rounds", propose=Propose(""), end=EndGame()),
        "bar": rounds.bar(table, phase.played, address),
        "result": _push(view, phase) if phase.winner is None else _win(view, phase, phase.winner),
        "players": fragment("tables/hands", plates=tuple(plates)),
        "proposal": _proposal(view, phase.proposal) if phase.proposal else NOTHING,
        "waiting": controls.text(waiting or "Waiting for the ante to be settled."),
        "clock": controls.ready_clock(seating, me),
        "change-ante": fragment("tables/pot/change_ante", open=phase.proposal is not None),
        "action": controls.ready_button(seating, me),
        "end-game": fragment("tables/pot/end_game") if view.hosting else NOTHING,
        "ante": antes.stepper(table.options.ante),
    }


def _rank(phase: BetweenRounds, seat: SeatId) -> tuple[bool, int]:
    turn = phase.played.turn(seat)
    return seat != phase.winner, -turn.score if turn else 1


def _plate(view: View[PotTable], phase: BetweenRounds, seat: Seat) -> Plate:
    shown = plate(view, seat, phase.stage).but(net=view.state.net(seat.id))
    turn = phase.played.turn(seat.id)
    if turn is None or turn.lost == "left":
        tray = hands.tray(Hand(view.state.options.variant), seat.who.colour, "mini")
        return shown.but(tray=tray, tag=shown.tag or Tag("No hand", "quiet"))
    return shown.but(
        tray=hands.tray(turn.hand, seat.who.colour, "mini"),
        tag=shown.tag or (rounds.result(turn, phase.played) if turn.over else Tag("Last in")),
        style="leads" if seat.id == phase.winner or seat.id in phase.played.leaders else "",
    )


def _win(view: View[PotTable], phase: BetweenRounds, winner: SeatId) -> Fragment:
    who, turn = view.state.seating.who(winner), phase.played.turn(winner)
    return fragment(
        "tables/pot/won",
        who=who,
        mine=winner == view.me,
        pot=phase.won,
        tray=hands.tray(turn.hand, who.colour) if turn and turn.score else None,
        why=_why(view, phase.played, winner),
        next=_next(view, phase.played),
    )


def _why(view: View[PotTable], played: Round, winner: SeatId) -> str:
    if len(played.still_in) == 1:
        return "Everyone else left the round."
    seating = view.state.seating
    best = words.whose(seating.who(winner), view.me, "Your")
    second = max((turn for turn in played.turns if turn.seat != winner), key=lambda t: t.score)
    if not second.score:
        return format_html("{} <b>{}</b> is unbeaten.", best, played.to_beat)
    beaten = words.whose(seating.who(second.seat), view.me)
    return format_html("{} <b>{}</b> beats {} {}.", best, played.to_beat, beaten, second.score)


def _push(view: View[PotTable], phase: BetweenRounds) -> Fragment:
    played = phase.played
    tied = words.names([view.state.seating.who(seat) for seat in played.leaders], view.me, "You")
    why = format_html("{} tie on <b>{}</b>.", tied, played.to_beat) if tied else "Nobody scored."
    return fragment("tables/pot/pushed", why=why, carried=view.state.pot, next=_next(view, played))


def _next(view: View[PotTable], played: Round) -> SafeString | None:
    seating = view.state.seating
    order = seating.round_from(view.state.starter, among={seat.id for seat in seating.playing})
    if not order:
        return None
    return words.say(seating.who(order[0]), view.me, "[start|starts] round {}.", played.number + 1)


def _proposal(view: View[PotTable], proposal: Proposal) -> Fragment:
    seating, ante = view.state.seating, proposal.ante
    undecided = [seat.who for seat in proposals.undecided(seating, proposal)]
    return fragment(
        "tables/pot/proposal",
        what=words.say(seating.who(proposal.by), view.me, "[propose|proposes] an ante of"),
        ante=ante,
        undecided=words.names(undecided, view.me),
        asked=view.seat.who in undecided,
        mine=proposal.by == view.me,
        agree=Vote(ante, agree=True),
        refuse=Vote(ante, agree=False),
        clock=controls.clock(proposal.lapses_at, proposals.PROPOSAL_LASTS),
    )
