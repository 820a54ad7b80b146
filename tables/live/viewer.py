"""Tracks what one page has been sent, and works out what an update changes on it."""

from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from tables.language.current import current_language
from tables.modes import MODES, Mode
from tables.rules.game import View, view
from tables.rules.values import PlayerId, Value
from tables.screens import big_screen, frame
from tables.screens.fragments import Fragment, Screen
from tables.screens.invitation import Address
from tables.storage.store import Narration, Update


class News(Value, frozen=True):
    """The regions that changed, lines for the log, and what to flash over the felt."""

    regions: Screen
    log: list[Fragment]
    cues: list[Fragment]

    def __bool__(self) -> bool:
        return bool(self.regions or self.log or self.cues)


@dataclass
class Viewer:
    """A viewer without a player is a big screen, which can only watch."""

    player: PlayerId | None
    address: Address
    version: int = 0
    # The fingerprint of each region that the page has.
    showing: dict[str, str] = field(default_factory=dict)
    seen: View[Any] | None = None
    # Whether a big screen was opened with the key to a private game.
    has_key: bool = False
    # Whether the player belongs to the table's venue, and so can sit down without asking.
    invited: bool = False

    def skip(self, update: Update) -> bool:
        """Advances to the next version without drawing, if it affects only other players."""
        if update.affected is None or self.player is None or self.player in update.affected:
            return False
        if self.seen is None or update.version != self.version + 1:
            return False
        # A visitor can claim offline seats, so any change to the seats affects their page.
        seen = self.seen
        if not seen.seated and update.state.seating.public.seats != seen.state.seating.seats:
            return False
        self.version = update.version
        return True

    def new_visitor(self, update: Update) -> PlayerId | None:
        """The player, if they have no seat and `invited` has yet to be set for them."""
        seating, was_seated = update.state.seating, self.seen is None or self.seen.seated
        is_new = was_seated and seating.owned_by(self.player) not in seating.order
        return self.player if is_new else None

    def see(self, update: Update) -> News:
        mode = MODES[update.game]
        seen = view(update.state, self.player)
        if self.player and seen.seated and mode.withholds_help(self.player):
            seen = seen.but(help_withheld=True)
        regions = self._redraw(mode, seen)
        gets_events = seen.seated or self.has_key or not seen.state.seating.solo
        log, cues = self._narrate(mode, update, seen) if gets_events else ([], [])
        self.version, self.seen = update.version, seen
        return News(regions, log, cues)

    def _narrate(self, mode: Mode[Any], update: Update, seen: View[Any]) -> Narration:
        reader = mode.reader(map(itemgetter(1), update.events), seen.me)
        key = reader, self.version, current_language()
        if narration := update.narrations.get(key):
            return narration
        log, cues = list[Fragment](), list[Fragment]()
        for version, event in update.events:
            if version <= self.version or mode.is_secret(seen.state, event, reader):
                continue
            if line := mode.narrate(event, reader):
                log.append(line)
            if version == update.version and (cue := mode.cue(event, reader)):
                cues.append(cue)
        update.narrations[key] = log, cues
        return log, cues

    def _redraw(self, mode: Mode[Any], seen: View[Any]) -> Screen:
        """Gives the regions that changed."""
        if seen == self.seen:
            return {}
        drawn = mode.changed_regions(self.seen, seen) if self.seen and seen.seated else None
        if not drawn:
            drawn = self._draw(mode, seen)
            self.showing = {name: self.showing.get(name, "") for name in drawn}
        return self._changes(drawn)

    def _draw(self, mode: Mode[Any], seen: View[Any]) -> Screen:
        state, address, lesson = seen.state, self.address, mode.lesson(seen.state)
        if seen.seated:
            return frame.around(mode.screen(seen, address), seen, address, lesson)
        description = mode.describe(state)
        if self.player is None:
            felt = mode.big_screen
            return big_screen.screen(seen, description, lesson, felt, address, self.has_key)
        can_watch = not (state.seating.closed or state.seating.solo)
        watched = mode.spectate(seen.but(me=None), address) if can_watch else None
        return frame.outside(seen, description, lesson, address, watched, self.invited)

    def _changes(self, screen: Screen) -> Screen:
        changed: Screen = {}
        for name, region in screen.items():
            if region.fingerprint != self.showing[name]:
                changed[name], self.showing[name] = region, region.fingerprint
                # Replacing a region empties the regions nested in it, so they must be resent.
                for place in region.places:
                    self.showing[place] = ""
        return changed
