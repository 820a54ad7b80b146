"""How a round ended, in words: who took the pot and why, or what the house rule did with it."""

from django.utils.safestring import SafeString

from tables.friends.rules.state import BetweenRounds, FriendsTable, Round
from tables.language import formats
from tables.language.current import gettext as _
from tables.rules.game import View
from tables.rules.values import SeatId
from tables.screens import hands, seats, words
from tables.screens.fragments import Fragment, fragment


def of_the_round(view: View[FriendsTable], phase: BetweenRounds) -> Fragment:
    table = view.state
    if table.options.race:
        winner = phase.winner and seats.name(table.seating.who(phase.winner))
        return fragment("friends/race_waits", winner=winner)
    if phase.winner is not None:
        return _win(view, phase, phase.winner)
    if phase.shares:
        title, then = _("Split pot"), _shares(phase)
    elif table.carried:
        title, then = _("Carried over"), _("Everyone antes again.")
    else:
        title, then = _("Push"), _("Antes go back.")
    return fragment(
        "friends/pushed",
        title=title,
        why=words.sentences(_why_undecided(view, phase.played), then),
        returned=not (phase.shares or table.carried),
        label=_("Pot") if phase.shares else _("Stays in the pot"),
        chips=phase.won or table.pot,
        next=_next(view, phase),
    )


def _win(view: View[FriendsTable], phase: BetweenRounds, winner: SeatId) -> Fragment:
    who, turn = view.state.seating.who(winner), phase.played.turn(winner)
    why = _why(view, phase.played, winner)
    if phase.bonus:
        doubled = words.fill(_("It pays double: <b>{chips}</b> more."), chips=phase.bonus)
        why = words.sentences(why, doubled)
    return fragment(
        "friends/won",
        name=seats.name(who),
        mine=winner == view.me,
        pot=phase.won,
        tray=hands.tray(turn.hand, who.colour) if turn and turn.score and turn.hand.kept else None,
        why=why,
        next=_next(view, phase),
    )


def _why(view: View[FriendsTable], played: Round, winner: SeatId) -> str:
    in_roll_off, seating = played.roll_off, view.state.seating
    if len(played.still_in) == 1:
        return (
            _("Everyone else left the roll-off.")
            if in_roll_off
            else _("Everyone else left the round.")
        )
    if not played.leaders and in_roll_off:
        return _("Everyone else in the roll-off ran out of time.")
    if not played.leaders:
        return _("Everyone else in the round ran out of time.")
    second = max((turn for turn in played.turns if turn.seat != winner), key=lambda t: t.score)
    if not second.score and winner == view.me:
        told = (
            _("Your <b>{best}</b> is unbeaten."),
            _("Your <b>{best}</b> is unbeaten in the roll-off."),
        )
    elif not second.score:
        told = (
            _("{name}’s <b>{best}</b> is unbeaten."),
            _("{name}’s <b>{best}</b> is unbeaten in the roll-off."),
        )
    elif winner == view.me:
        told = (
            _("Your <b>{best}</b> beats {other}’s {score}."),
            _("Your <b>{best}</b> beats {other}’s {score} in the roll-off."),
        )
    elif second.seat == view.me:
        told = (
            _("{name}’s <b>{best}</b> beats your {score}."),
            _("{name}’s <b>{best}</b> beats your {score} in the roll-off."),
        )
    else:
        told = (
            _("{name}’s <b>{best}</b> beats {other}’s {score}."),
            _("{name}’s <b>{best}</b> beats {other}’s {score} in the roll-off."),
        )
    name, other = (words.plain_name(seating.who(seat)) for seat in (winner, second.seat))
    return words.fill(
        told[bool(in_roll_off)], name=name, best=played.to_beat, other=other, score=second.score
    )


def _why_undecided(view: View[FriendsTable], played: Round) -> str:
    if not played.still_in:
        return (
            _("Everyone left the roll-off.") if played.roll_off else _("Everyone left the round.")
        )
    tied = words.names([view.state.seating.who(seat) for seat in played.leaders], view.me)
    return (
        words.fill(_("{names} tie on <b>{score}</b>."), names=tied, score=played.to_beat)
        if tied
        else _("Nobody scored.")
    )


def _shares(phase: BetweenRounds) -> str:
    least, most = min(phase.shares.values()), max(phase.shares.values())
    text = (
        _("{chips} each.")
        if least == most
        else _("{chips} each, and odd chips go to the earliest.")
    )
    return text.format(chips=formats.number(least))


def _next(view: View[FriendsTable], phase: BetweenRounds) -> SafeString | None:
    seating = view.state.seating
    order = seating.round_from(view.state.starter, among={seat.id for seat in seating.playing})
    if phase.last or not order:
        return None
    number = phase.played.number + 1
    return words.say(
        seating.who(order[0]),
        view.me,
        _("<b>You</b> start round {number}."),
        _("{name} starts round {number}."),
        number=number,
    )
