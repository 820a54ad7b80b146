"""The steps from each stored format to the next. The codec applies them as it reads.

A row is rewritten in the current format when it next changes, so no migration touches its JSON.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

Json = dict[str, Any]
Step = Callable[[str, Json], Json]
"""Given a game's name and one of its snapshots or events, gives the same in the next format."""


def _unchanged(game: str, stored: Json) -> Json:
    return stored


class Upgrade(NamedTuple):
    state: Step = _unchanged
    event: Step = _unchanged
    # The fields of the seating that a table with many leavers stores apart from its state.
    roster: Step = _unchanged


def _seating_in_format_3(seating: Json) -> None:
    """One kind takes the place of four flags. Format 1 had no `hostless` and no `capacity`."""
    flags = {"solo": "solo", "hostless": "open", "walk_in": "walk-in"}
    kinds = [kind for flag, kind in flags.items() if seating.pop(flag, False)]
    seating["kind"] = kinds[0] if kinds else "hosted"
    seating["size"] = seating.pop("capacity", 12)
    if seating["kind"] == "open":
        seating["size"] = 4
    if seating.pop("one_phone"):
        people = (seat for seat, owner in seating["owners"].items() if owner != "bot")
        seating["guests"] = dict.fromkeys(people, seating["host"])


def _state_in_format_3(game: str, stored: Json) -> Json:
    _seating_in_format_3(stored["seating"])
    stored["commitments"] = stored.pop("deals")
    if game == "party":
        runner = stored.pop("runner")
        stored["runners"] = [runner] if runner else []
        if (phase := stored["phase"])["type"] == "Podium":
            phase["greeted"] = phase.pop("on_time")
        elif phase["type"] == "Interval" and phase["last"]:
            # The final countdown can no longer be paused.
            stored["seating"]["paused_at"] = None
    return stored


def _hints_in_format_3(game: str, stored: Json) -> Json:
    """Older formats do not record hints, so every practice keep is assumed to have had one."""
    if game == "practice" and stored["type"] == "HandEnded":
        stored["hand"]["hinted"] = list(range(len(stored["hand"]["keeps"])))
    return stored


UPGRADES: list[Upgrade] = [
    # Format 2 only adds fields and events. The new number makes the first release refuse such a
    # row, instead of saving it without them.
    Upgrade(),
    Upgrade(state=_state_in_format_3, event=_hints_in_format_3),
]
"""The first leads from format 1 to format 2, and so on."""
