"""The dock of any game: its main button, its clock, and Ready."""

from django.utils.safestring import SafeString

from tables.rules.seating import readiness
from tables.rules.seating.commands import ComeBack, Ready
from tables.rules.seating.state import Seat, Seating, Stage
from tables.rules.values import Command, Seconds
from tables.screens import words
from tables.screens.fragments import NOTHING, Fragment, drawing_cache, fragment, printed


def main_button(
    label: str, command: Command | None, pressed: bool | None = None, after: Seconds | None = None
) -> Fragment:
    """Without a command it is disabled. With `after`, the page presses it after that delay."""
    return fragment(
        "components/actions#main_button", label=label, command=command, pressed=pressed, after=after
    )


_GENTLE_CALL = SafeString("<span data-urgent>Tap <b>Ready</b>, or play goes on without you.</span>")
COME_BACK = main_button("I'm back", ComeBack())


def come_back(seating: Seating, me: Seat) -> Fragment | None:
    """The main button, if the player or a guest of theirs is sitting out."""
    if me.sitting_out:
        return COME_BACK
    away = (seat for seat in map(seating.seat, seating.held_by(me.id)) if seat.sitting_out)
    return next((main_button(f"{seat.who.label} is back", ComeBack()) for seat in away), None)


@drawing_cache
def text(html: str) -> Fragment:
    return fragment("components/text", text=html)


@drawing_cache
def idle(news: str) -> Fragment:
    """What stands in the main button's place while there is nothing to do."""
    return fragment("components/actions#idle", text=news)


def share(link: str, text: str) -> Fragment:
    return fragment("components/controls#share", link=printed(link), text=printed(text))


def stepper(name: str, value: int, steps: tuple[int, ...]) -> Fragment:
    return fragment("components/stepper", name=name, label=name.title(), value=value, steps=steps)


def switch(name: str, label: str, on: bool, command: Command, note: str = "") -> Fragment:
    return fragment(
        "components/controls#switch", name=name, label=label, on=on, command=command, note=note
    )


def choice(label: str, choices: tuple[tuple[str, Command], ...], chosen: int) -> Fragment:
    return fragment("components/choice", label=label, choices=choices, chosen=chosen)


@drawing_cache
def clock(until: Seconds | None, lasts: Seconds) -> Fragment:
    if until is None:
        return NOTHING
    return fragment("components/clock", until=printed(f"{until:.1f}"), lasts=lasts)


def ready_button(seating: Seating, me: Seat, after: Seconds | None = None) -> Fragment:
    if me.sitting_out:
        return COME_BACK
    ready = Ready(not me.ready, seating.ready_check)
    return main_button("Ready", ready, pressed=me.ready, after=None if me.ready else after)


def ready_clock(seating: Seating, me: Seat | None) -> Fragment:
    running = [seat.ready_by for seat in seating.seats if seat.ready_by is not None]
    return clock((me and me.ready_by) or max(running, default=None), seating.away_after)


def last_call(button: str) -> SafeString:
    warning = '<span data-urgent><strong class="alarm">Tap {}</strong>, or you will sit out.</span>'
    return words.fill(warning, button)


def waiting_for(seating: Seating, stage: Stage, me: Seat | None) -> SafeString | None:
    """Who holds up the next round, if anyone does."""
    reader = me.id if me else None
    if me and me.sitting_out:
        advice = (
            "Come back soon to keep your seat." if me.kept_until else "Come back when you like."
        )
        return words.fill("<b>{}</b> {}", "You are sitting out.", advice)
    if not readiness.enough_players(seating):
        away = [seat.who for seat in seating.seats if seat.sitting_out]
        if away:
            return words.fill("Waiting for {} to come back.", words.names(away, reader))
        advice = "Add one under Players." if seating.solo else "Share the code."
        return words.fill("<b>{}</b> {}", "Waiting for another player.", advice)
    unready = [seat.who for seat in readiness.unready(seating, stage)]
    if not unready:
        return None
    if me and me.ready_by is not None:
        has_just_come = stage is Stage.WAITING_ROOM or me.newcomer_for
        return _GENTLE_CALL if has_just_come else last_call("Ready")
    count, late = len(seating.playing), words.names(unready, reader)
    clocks_run = all(seating.seat(who.seat).ready_by is not None for who in unready)
    threat = ", who will sit out soon" if clocks_run else ""
    ready = count - len(unready)
    return words.fill("{} of {} ready. Waiting for {}{}.", ready, count, late, threat)
