"""The dock of any game: its main button, its clock, and Ready."""

from django.utils.safestring import SafeString

from tables.rules.seating import readiness
from tables.rules.seating.commands import ComeBack, Ready
from tables.rules.seating.state import Seat, Seating, Stage
from tables.rules.values import Command, Seconds
from tables.screens import words
from tables.screens.fragments import NOTHING, Fragment, fragment, printed, shared


def main_button(label: str, command: Command | None, pressed: bool | None = None) -> Fragment:
    """Without a command it is disabled."""
    return fragment("components/main_button", label=label, command=command, pressed=pressed)


COME_BACK = main_button("I'm back", ComeBack())


def text(html: str) -> Fragment:
    return fragment("components/text", text=html)


@shared
def idle(news: str) -> Fragment:
    """What stands in the main button's place while there is nothing to do."""
    return fragment("components/idle", text=news)


def stepper(name: str, value: int, steps: tuple[int, ...]) -> Fragment:
    return fragment("components/stepper", name=name, label=name.title(), value=value, steps=steps)


def choice(label: str, choices: tuple[tuple[str, Command], ...], chosen: int) -> Fragment:
    return fragment("components/choice", label=label, choices=choices, chosen=chosen)


@shared
def clock(until: Seconds | None, lasts: Seconds) -> Fragment:
    if until is None:
        return NOTHING
    return fragment("components/clock", until=printed(f"{until:.1f}"), lasts=lasts)


def ready_button(seating: Seating, me: Seat) -> Fragment:
    if me.sitting_out:
        return COME_BACK
    return main_button("Ready", Ready(not me.ready, seating.ready_check), pressed=me.ready)


def ready_clock(seating: Seating, me: Seat) -> Fragment:
    running = [seat.ready_by for seat in seating.seats if seat.ready_by is not None]
    return clock(me.ready_by or max(running, default=None), seating.away_after)


def waiting_for(seating: Seating, stage: Stage, me: Seat) -> SafeString | None:
    """Who holds up the next round, if anyone does."""
    if me.sitting_out:
        return words.fill("<b>{}</b> Come back when you like.", "You are sitting out.")
    if not readiness.enough_players(seating):
        away = [seat.who for seat in seating.seats if seat.sitting_out]
        if away:
            return words.fill("Waiting for {} to come back.", words.names(away, me.id))
        advice = "Add one, or a bot." if seating.one_phone else "Share the code."
        return words.fill("<b>{}</b> {}", "Waiting for another player.", advice)
    unready = [seat.who for seat in readiness.unready(seating, stage)]
    if not unready:
        return None
    count = len(seating.playing)
    late = words.names(unready, me.id)
    return words.fill("{} of {} ready. Waiting for {}.", count - len(unready), count, late)
