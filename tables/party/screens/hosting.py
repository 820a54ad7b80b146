"""What only the host has: the settings, the guest list, bots, pausing and ending."""

from typing import get_args

from tables.language.current import gettext as _
from tables.language.current import per_language, pgettext
from tables.party.rules.game import STAGE
from tables.party.rules.messages import SetFinish, SetPlaying, SetRules
from tables.party.rules.state import Length, Party, RoundClock
from tables.party.screens import wording
from tables.rules.hand import Variant
from tables.rules.hosting import AddBot, EndGame, Pause
from tables.rules.seating.state import Strength, Who
from tables.rules.values import SeatId
from tables.screens import controls, seats
from tables.screens.fragments import Fragment, Screen, fragment, joined, printed


def regions(party: Party) -> Screen:
    seating = party.seating
    may_pause = party.under_way and not (seating.paused or party.counting_down)
    pause = Pause(True) if may_pause else None
    bots = tuple(AddBot(strength, party.last_bot) for strength in get_args(Strength))
    entries = (_entry(seat.who, seats.kick_button(seating, seat, STAGE)) for seat in seating.seats)
    return {
        "game-menu": fragment("party/host_menu", pause=pause, may_end=party.under_way),
        "sheets": _sheets(),
        "ending-outcome": controls.text(_outcome_of_ending(party)),
        "bot-choices": fragment("party/bot_choices", bots=bots),
        "company-list": fragment("party/host_sheets#company", entries=joined(entries)),
    }


def settings(party: Party) -> Screen:
    options, finish = party.options, party.finish
    lengths, clocks = get_args(Length), get_args(RoundClock)
    time = wording.time_of(finish) if finish else ""
    typed = f"{finish.hour:02}:{finish.minute:02}" if finish else "00:00"
    return {
        "length": controls.choice(
            "rounds",
            _("Rounds"),
            tuple((str(rounds), SetRules(rounds=rounds)) for rounds in lengths),
            lengths.index(options.rounds),
        ),
        "round-clock": controls.choice(
            "round-clock",
            _("Round clock"),
            tuple(
                (pgettext("seconds", "{count} s").format(count=clock), SetRules(clock=clock))
                for clock in clocks
            ),
            clocks.index(options.clock),
        ),
        "variant": fragment(
            "components/variants", choices=tuple(map(SetRules, Variant)), chosen=options.variant
        ),
        "finish": fragment(
            "party/finish",
            set=SetFinish(),
            time=time,
            midnight=bool(finish and wording.is_midnight(finish)),
        ),
        "finish-field": fragment("party/finish#finish_field", time=printed(typed)),
    }


def playing_switch(party: Party, me: SeatId) -> Fragment:
    playing = me not in party.runners
    note = _("Or only run the party.") if party.seating.is_host(me) else _("Or only watch.")
    return controls.switch("host-plays", _("I play too"), playing, SetPlaying(not playing), note)


def _outcome_of_ending(party: Party) -> str:
    if not party.under_way:
        return _("The game is over already.")
    if not party.standings.scores:
        return _("Nobody has scored yet, so there is no podium. Everyone goes back to the lobby.")
    if party.counting_down:
        return _("The countdown stops, and the podium is revealed now.")
    return _("The podium is revealed now. A round that is still being played does not count.")


@per_language(4096)
def _entry(who: Who, kick: Fragment) -> Fragment:
    return fragment(
        "party/host_sheets#entry", face=seats.face(who), name=seats.name(who), kick=kick
    )


@per_language()
def _sheets() -> Fragment:
    return fragment("party/host_sheets", end=EndGame())
