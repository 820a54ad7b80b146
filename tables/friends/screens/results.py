"""How a round ended, in words: who took the pot and why, or what the house rule did with it."""

from django.utils.safestring import SafeString

from tables.friends.rules.state import BetweenRounds, FriendsTable, Round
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
        title, then = "Split pot", _shares(phase)
    elif table.carried:
        title, then = "Carried over", "Everyone antes again."
    else:
        title, then = "Push", "Antes go back."
    return fragment(
        "friends/pushed",
        title=title,
        why=words.fill("{} {}", _why_undecided(view, phase.played), then),
        returned=not (phase.shares or table.carried),
        label="Pot" if phase.shares else "Stays in the pot",
        chips=phase.won or table.pot,
        next=_next(view, phase),
    )


def _win(view: View[FriendsTable], phase: BetweenRounds, winner: SeatId) -> Fragment:
    who, turn = view.state.seating.who(winner), phase.played.turn(winner)
    why = _why(view, phase.played, winner)
    if phase.bonus:
        why = words.fill("{} It pays double: <b>{}</b> more.", why, phase.bonus)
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
    where = "the roll-off" if played.roll_off else "the round"
    if len(played.still_in) == 1:
        return f"Everyone else left {where}."
    if not played.leaders:
        return f"Everyone else in {where} ran out of time."
    seating = view.state.seating
    best = words.whose(seating.who(winner), view.me, "Your")
    second = max((turn for turn in played.turns if turn.seat != winner), key=lambda t: t.score)
    ending = " in the roll-off" if played.roll_off else ""
    if not second.score:
        return words.fill("{} <b>{}</b> is unbeaten{}.", best, played.to_beat, ending)
    beaten = words.whose(seating.who(second.seat), view.me)
    text = "{} <b>{}</b> beats {} {}{}."
    return words.fill(text, best, played.to_beat, beaten, second.score, ending)


def _why_undecided(view: View[FriendsTable], played: Round) -> str:
    if not played.still_in:
        return "Everyone left the roll-off." if played.roll_off else "Everyone left the round."
    tied = words.names([view.state.seating.who(seat) for seat in played.leaders], view.me, "You")
    return words.fill("{} tie on <b>{}</b>.", tied, played.to_beat) if tied else "Nobody scored."


def _shares(phase: BetweenRounds) -> str:
    least, most = min(phase.shares.values()), max(phase.shares.values())
    return f"{least:,} each" + ("." if least == most else ", and odd chips go to the earliest.")


def _next(view: View[FriendsTable], phase: BetweenRounds) -> SafeString | None:
    seating = view.state.seating
    order = seating.round_from(view.state.starter, among={seat.id for seat in seating.playing})
    if phase.last or not order:
        return None
    number = phase.played.number + 1
    return words.say(seating.who(order[0]), view.me, "[start|starts] round {}.", number)
