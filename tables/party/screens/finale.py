"""The countdown and the greeting, which fill a phone and the big screen alike."""

from tables.party.rules import timetable
from tables.party.rules.state import Party
from tables.party.screens import progress, wording
from tables.screens.fragments import LAYOUT, NOTHING, Fragment, Screen, fragment


def countdown(party: Party, note: Fragment = NOTHING) -> Screen:
    """Counts down to the Finish. If there is none, or the party is late, it is a short pause."""
    finish = None if timetable.is_late(party) else party.finish
    goal = wording.counting_down(finish) if finish else ""
    return {
        LAYOUT: fragment("party/final_countdown", goal=goal),
        "clock": progress.clock(party),
        "progress": note,
        "warning": wording.warning(party),
    }


def greeting(party: Party) -> Screen:
    assert party.finish, "only a party with a Finish has a greeting"
    return {LAYOUT: fragment("party/greeting", text=wording.greeting(party.finish))}
