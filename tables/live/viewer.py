"""One page's picture of a table: what it has been sent, and so what it lacks."""

from dataclasses import dataclass, field
from typing import Any

from tables.live import snapshots
from tables.live.store import Update
from tables.modes import MODES, Mode
from tables.rules.game import View, view
from tables.rules.values import PlayerId
from tables.screens import big_screen, frame
from tables.screens.fragments import Fragment, Screen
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
    """Without a player it is a big screen, which watches and can do nothing."""

    player: PlayerId | None
    address: Address
    version: int = 0
    showing: Screen = field(default_factory=dict)

    def see(self, update: Update) -> News:
        mode = MODES[update.game]
        seen = view(snapshots.load_state(update.game, update.snapshot), self.player)
        if mode.withheld and self.player and seen.seated:
            seen = seen.but(withheld=mode.withheld(self.player))
        screen = self._draw(mode, seen)
        follows = seen.seated if self.player else not seen.state.seating.solo
        events = [
            (version, snapshots.load_event(update.game, text))
            for version, text in update.events
            if version > self.version and follows
        ]
        lines = (narrate(event, seen.me) for _, event in events)
        cues = (mode.cue(event, seen.me) for version, event in events if version == update.version)
        news = News(self._changes(screen), list(filter(None, lines)), list(filter(None, cues)))
        self.version, self.showing = update.version, screen
        return news

    def _draw(self, mode: Mode[Any], seen: View[Any]) -> Screen:
        if self.player is None:
            return big_screen.screen(seen, mode.describe(seen.state), mode.watch, self.address)
        if seen.seated:
            return frame.around(mode.screen(seen, self.address), seen, self.address)
        return frame.outside(seen, mode.describe(seen.state), self.address)

    def _changes(self, screen: Screen) -> Screen:
        changed: Screen = {}
        emptied: set[str] = set()
        for name, region in screen.items():
            if name in emptied or region != self.showing.get(name):
                changed[name] = region
                # A region arrives with its places empty.
                emptied.update(region.places)
        return changed
