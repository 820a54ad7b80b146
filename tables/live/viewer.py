"""One page's picture of a table: what it has been sent, and so what it lacks."""

from dataclasses import dataclass, field
from typing import Any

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

    def __bool__(self) -> bool:
        return bool(self.regions or self.log or self.cues)


@dataclass
class Viewer:
    """Without a player it is a big screen, which watches and can do nothing."""

    player: PlayerId | None
    address: Address
    version: int = 0
    showing: Screen = field(default_factory=dict)
    seen: View[Any] | None = None

    def see(self, update: Update) -> News:
        mode = MODES[update.game]
        seen = view(update.state, self.player)
        if mode.withheld and self.player and seen.seated:
            seen = seen.but(withheld=mode.withheld(self.player))
        regions = self._redraw(mode, seen)
        follows = seen.seated if self.player else not seen.state.seating.solo
        events = [told for told in update.events if told[0] > self.version and follows]
        lines = (narrate(event, seen.me) for _, event in events)
        cues = (mode.cue(event, seen.me) for version, event in events if version == update.version)
        news = News(regions, list(filter(None, lines)), list(filter(None, cues)))
        self.version, self.seen = update.version, seen
        return news

    def _redraw(self, mode: Mode[Any], seen: View[Any]) -> Screen:
        """Gives the regions that changed."""
        if seen == self.seen:
            return {}
        touched = mode.touch_up(self.seen, seen) if self.seen and seen.seated else None
        drawn = touched or self._draw(mode, seen)
        changed = self._changes(drawn)
        # Copies, which do not hold on to their HTML once it has been sent.
        copies = {name: region.but() for name, region in changed.items()}
        self.showing = (self.showing if touched else drawn) | copies
        return changed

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
