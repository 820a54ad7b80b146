"""The dock of any game: its main button, its clock, and Ready."""

from django.utils.safestring import SafeString

from tables.language import naming
from tables.language.current import gettext as _
from tables.language.current import per_language, pgettext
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


def come_back(seating: Seating, me: Seat) -> Fragment | None:
    """The main button, if the player or a guest of theirs is sitting out."""
    if me.sitting_out:
        return back_button()
    away = (seat for seat in map(seating.seat, seating.held_by(me.id)) if seat.sitting_out)
    return next(
        (
            # Translators: A button, for a player on this phone who has been sitting out.
            main_button(_("{name} is back").format(name=naming.label(seat.who)), ComeBack())
            for seat in away
        ),
        None,
    )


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
    label, lower, higher = {
        "ante": (_("Ante"), _("Lower ante"), _("Raise ante")),
        "target": (_("Target"), _("Lower target"), _("Raise target")),
    }[name]
    labels = {"label": label, "lower": lower, "higher": higher}
    return fragment("components/stepper", name=name, value=value, steps=steps, **labels)


def switch(name: str, label: str, on: bool, command: Command, note: str = "") -> Fragment:
    return fragment(
        "components/controls#switch", name=name, label=label, on=on, command=command, note=note
    )


def choice(
    name: str, label: str, choices: tuple[tuple[str, Command], ...], chosen: int
) -> Fragment:
    return fragment("components/choice", id=name, label=label, choices=choices, chosen=chosen)


@drawing_cache
def clock(until: Seconds | None, lasts: Seconds) -> Fragment:
    if until is None:
        return NOTHING
    return fragment("components/clock", until=printed(f"{until:.1f}"), lasts=lasts)


def ready_button(seating: Seating, me: Seat, after: Seconds | None = None) -> Fragment:
    if me.sitting_out:
        return back_button()
    ready = Ready(not me.ready, seating.ready_check)
    return main_button(
        pgettext("button", "Ready"), ready, pressed=me.ready, after=None if me.ready else after
    )


def ready_clock(seating: Seating, me: Seat | None) -> Fragment:
    running = [seat.ready_by for seat in seating.seats if seat.ready_by is not None]
    return clock((me and me.ready_by) or max(running, default=None), seating.away_after)


def waiting_for(seating: Seating, stage: Stage, me: Seat | None) -> SafeString | None:
    """Who holds up the next round, if anyone does."""
    reader = me.id if me else None
    if me and me.sitting_out:
        advice = (
            _("Come back soon to keep your seat.")
            if me.kept_until
            else _("Come back when you like.")
        )
        return words.with_a_lead(_("You are sitting out."), advice)
    if not readiness.enough_players(seating):
        if away := [seat.who for seat in seating.seats if seat.sitting_out]:
            return words.fill(
                _("Waiting for {names} to come back."), names=words.awaited(away, reader)
            )
        advice = _("Add one under Players.") if seating.solo else _("Share the code.")
        return words.with_a_lead(_("Waiting for another player."), advice)
    unready = [seat.who for seat in readiness.unready(seating, stage)]
    if not unready:
        return None
    if me and me.ready_by is not None:
        if stage is Stage.WAITING_ROOM or me.newcomer_for:
            return urgent(_("Tap <b>Ready</b>, or play goes on without you."))
        return urgent(_("<strong>Tap Ready</strong>, or you will sit out."))
    text = _("{ready} of {count} ready. Waiting for {names}.")
    if all(seating.seat(who.seat).ready_by is not None for who in unready):
        text = _("{ready} of {count} ready. Waiting for {names}, who will sit out soon.")
    count = len(seating.playing)
    return words.fill(
        text, ready=count - len(unready), count=count, names=words.awaited(unready, reader)
    )


@per_language()
def back_button() -> Fragment:
    return main_button(_("I'm back"), ComeBack())


def urgent(sentence: str) -> SafeString:
    """The page repeats it in its title, and in any sheet that is open."""
    return words.fill("<span data-urgent>{}</span>", alarming(sentence))


def alarming(sentence: str, **values: object) -> SafeString:
    """Colours the part of the sentence that is in <strong>."""
    return words.fill(sentence.replace("<strong>", '<strong class="alarm">'), **values)
