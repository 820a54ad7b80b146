"""One page's picture of a table: what it has been sent, and so what it lacks."""

from dataclasses import dataclass, field
from typing import Any

from tables.live import snapshots
from tables.live.store import Update
from tables.modes import MODES
from tables.rules.game import View, view
from tables.rules.values import PlayerId
from tables.screens import frame
from tables.screens.fragments import LAYOUT, Fragment, Screen
from tables.screens.invitation import Address
from tables.screens.narration import narrate


@dataclass(frozen=True)
class News:
    """The regions that changed, lines for the log, and what to flash over the felt."""

    regions: Screen
    log: list[Fragment]
    cues: list[Fragment]


@dataclass
class Viewer:
    player: PlayerId
    address: Address
    version: int = 0
    showing: Screen = field(default_factory=dict)

    def see(self, update: Update) -> News:
        seen = view(snapshots.load_state(update.game, update.snapshot), self.player)
        screen = self._draw(update.game, seen)
        if screen[LAYOUT] != self.showing.get(LAYOUT):
            # A new layout comes with its regions empty.
            self.showing = {}
        changed = {name: new for name, new in screen.items() if new != self.showing.get(name)}
        events = [
            (version, snapshots.load_event(update.game, text))
            for version, text in update.events
            if version > self.version and seen.seated
        ]
        lines = (narrate(event, seen.me) for _, event in events)
        cue = MODES[update.game].cue
        cues = (cue(event, seen.me) for version, event in events if version == update.version)
        self.version, self.showing = update.version, screen
        return News(changed, list(filter(None, lines)), list(filter(None, cues)))

    def _draw(self, game: str, seen: View[Any]) -> Screen:
        mode = MODES[game]
        if seen.seated:
            return frame.around(mode.screen(seen, self.address), seen, self.address)
        return frame.outside(seen, mode.describe(seen.state), self.address)
