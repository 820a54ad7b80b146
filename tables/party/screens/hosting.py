"""What only the host has: the settings, the guest list, bots, pausing and ending."""

from typing import get_args

from tables.party.rules.game import STAGE
from tables.party.rules.messages import SetFinish, SetPlaying, SetRules
from tables.party.rules.state import Length, Party, RoundClock
from tables.party.screens import wording
from tables.rules.hand import Variant
from tables.rules.hosting import AddBot, EndGame, Pause
from tables.rules.seating.state import Seat, Seating, Strength
from tables.screens import controls, seats
from tables.screens.fragments import Fragment, Screen, fragment, joined

_SHEETS = fragment("party/host_sheets", end=EndGame())


def regions(party: Party) -> Screen:
    seating = party.seating
    pause = Pause(True) if party.under_way and not seating.paused else None
    bots = tuple(AddBot(strength, party.last_bot) for strength in get_args(Strength))
    return {
        "game-menu": fragment("party/host_menu", pause=pause, may_end=party.under_way),
        "sheets": _SHEETS,
        "bot-choices": fragment("party/bot_choices", bots=bots),
        "company-list": fragment(
            "party/company", entries=joined(_entry(seating, seat) for seat in seating.seats)
        ),
    }


def settings(party: Party) -> Screen:
    options, playing = party.options, party.runner != party.seating.host
    lengths, clocks = get_args(Length), get_args(RoundClock)
    time = wording.time_of(party.finish) if party.finish else ""
    return {
        "length": controls.choice(
            "Rounds",
            tuple((str(rounds), SetRules(rounds=rounds)) for rounds in lengths),
            lengths.index(options.rounds),
        ),
        "round-clock": controls.choice(
            "Round clock",
            tuple((f"{clock} s", SetRules(clock=clock)) for clock in clocks),
            clocks.index(options.clock),
        ),
        "variant": fragment(
            "components/variants", choices=tuple(map(SetRules, Variant)), chosen=options.variant
        ),
        "finish": fragment("party/finish", set=SetFinish(), time=time),
        "playing": controls.switch(
            "host-plays", "I play too", playing, SetPlaying(not playing), "Or only run the party."
        ),
    }


def _entry(seating: Seating, seat: Seat) -> Fragment:
    kick = seats.kick_button(seating, seat, STAGE)
    return fragment("party/entry", face=seats.face(seat.who), name=seats.name(seat.who), kick=kick)
