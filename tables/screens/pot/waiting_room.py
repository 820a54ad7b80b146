"""The waiting room: the invitation, who has come, and the host's settings."""

from django.utils.html import format_html

from tables.rules.game import View
from tables.rules.hand import Variant
from tables.rules.pot.commands import SetOptions, Start
from tables.rules.pot.state import PotTable, WaitingRoom
from tables.rules.seating.commands import SetPrivate
from tables.rules.seating.readiness import why_not_start
from tables.rules.seating.state import SEATS
from tables.screens import controls, frame, words
from tables.screens.fragments import LAYOUT, Screen, fragment
from tables.screens.invitation import Address
from tables.screens.pot import antes
from tables.screens.pot.narration import stakes
from tables.screens.seats import plate

STAGE = WaitingRoom.stage


def screen(view: View[PotTable], address: Address) -> Screen:
    seating, me = view.state.seating, view.seat
    host = words.name(seating.who(seating.host), me.id)
    plates = tuple(plate(view, seat, STAGE) for seat in seating.seats)
    role = "You are the host" if view.hosting else "Private" if seating.private else "Public"
    all_ready = format_html("<b>Everyone is ready.</b> Waiting for {} to start.", host)
    return {
        LAYOUT: fragment(
            "tables/pot/waiting_room", address=address, hosting=view.hosting, set=SetOptions()
        ),
        "bar": frame.bar("Waiting room", f"{role} · {len(plates)} of {SEATS} seats"),
        "players": fragment("tables/room", plates=plates, free=SEATS - len(plates)),
        "waiting": controls.text(controls.waiting_for(seating, STAGE, me) or all_ready),
        "clock": controls.ready_clock(seating, me),
    } | (_for_the_host(view.state) if view.hosting else _for_a_guest(view))


def _for_the_host(table: PotTable) -> Screen:
    options, private = table.options, table.seating.private
    start = None if why_not_start(table.seating, STAGE) else Start()
    return {
        "ante": antes.stepper(options.ante),
        "options": fragment(
            "tables/pot/options",
            options=options,
            variants=tuple(SetOptions(variant=variant) for variant in Variant),
            switch_tops=SetOptions(tops_or_bottoms=not options.tops_or_bottoms),
            private=private,
            switch_private=SetPrivate(not private),
        ),
        "action": controls.main_button("Start game", start),
    }


def _for_a_guest(view: View[PotTable]) -> Screen:
    return {
        "stakes": fragment("tables/stakes", stakes=stakes(view.state.options)),
        "action": controls.ready_button(view.state.seating, view.seat),
    }
