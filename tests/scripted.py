"""A table of scripted players who play on through anything, and remember what they were shown."""

import threading
from dataclasses import replace
from queue import Empty

from websockets.exceptions import WebSocketException

from dealer.rules.state import DEALER
from tables.identity import player_id
from tables.live import snapshots
from tables.live.store import LOG_LENGTH
from tables.screens.narration import narrate

MOVES = ("ComeBack", "TopUp", "Roll", "Keep", "Ready", "Start")
THINKS_FOR = (0.1, 0.6)
REPEATS = 0.1


class ScriptedTable(threading.Thread):
    def __init__(self, tabs, urls, random):
        super().__init__(daemon=True)
        self.tabs, self.code, self.urls, self.random = tabs, tabs[0].code, urls, random
        self.stopping, self.cut_off, self.faults = threading.Event(), set(), []
        # By their stamps: the moves that were accepted, and those whose fate was never learnt.
        self.accepted, self.in_doubt, self.again = set(), set(), {}

    def run(self):
        try:
            while not self.stopping.wait(self.random.uniform(*THINKS_FOR)):
                for tab in self.tabs:
                    self._step(tab)
        except Exception as error:
            self.faults.append(f"its script failed with {error!r}")
            raise

    def stop(self):
        self.stopping.set()
        self.join()

    def _step(self, tab):
        if tab in self.cut_off or not tab.connected:
            tab.browser = replace(tab.browser, url=self.random.choice(self.urls))
            (self.cut_off.discard if tab.reconnects() else self.cut_off.add)(tab)
        elif move := self.again.pop(tab, None) or self._choose(tab):
            self._send(tab, move)

    def _choose(self, tab):
        with tab.unchanging:
            move, dice = tab.offers(*MOVES), tab.dice
        if move and move["type"] == "Keep":
            return move | {"faces": self.random.sample(dice, self.random.randint(1, len(dice)))}
        return move if move and move.get("ready", True) else None

    def _send(self, tab, move):
        stamp = tuple(move.get(part) for part in ("type", "round", "seat", "step"))
        try:
            refusal = tab.send(move)
        except (OSError, WebSocketException, Empty):
            self.cut_off.add(tab)
            refusal = "cannot be saved"
        if "step" not in move:
            return
        if refusal is None:
            if stamp in self.accepted:
                self.faults.append(f"{move} was accepted twice")
            self.accepted.add(stamp)
            if self.random.random() < REPEATS:
                self.again[tab] = move
        elif "cannot be saved" in refusal:
            self.in_doubt.add(stamp)
            self.again[tab] = move

    def faults_against(self, server):
        """Sets all that its players were shown and told against what the database has."""
        # First, because clocks go on making moves, and the database must be read after them.
        shown = {tab: list(tab.messages) for tab in self.tabs}
        [(id_, game, stored, snapshot)] = server.sql(
            "SELECT id, game, version, snapshot FROM tables_table WHERE code = ?", self.code
        )
        events = server.sql(
            "SELECT version, kind, data FROM tables_event WHERE table_id = ? "
            "ORDER BY version, position",
            id_,
        )
        seating = snapshots.load_state(game, snapshot).seating
        yield from self.faults
        for tab in self.tabs:
            me = seating.owned_by(player_id(tab.browser.cookies))
            lines = [(at, narrate(snapshots.load_event(game, data), me)) for at, _, data in events]
            yield from _misremembered(tab, shown[tab], stored, lines)
        # A player's own keep is the first thing that its version tells. The table's never is.
        firsts = {at: (kind, data) for at, kind, data in reversed(events)}.values()
        keeps = (data for kind, data in firsts if kind == "Kept")
        kept = sum(snapshots.load_event(game, data).who != DEALER for data in keeps)
        least, most = (
            sum(stamp[0] == "Keep" for stamp in stamps)
            for stamps in (self.accepted, self.accepted | self.in_doubt)
        )
        if not least <= kept <= most:
            yield f"it has {kept} keeps, but its players made from {least} to {most}"


def _misremembered(tab, messages, stored, lines):
    had = int(*tab.page.html.values("data-version"))
    for message in messages:
        if message["type"] != "Changed":
            continue
        version, shown = message["version"], message["log"]
        since = [line for at, line in lines if had < at <= version]
        history = "".join(line.html for line in since if line)
        # A page that has been away for long is sent only the end of what it missed.
        agrees = history.endswith(shown) if len(since) > LOG_LENGTH else history == shown
        if not (agrees and had <= version <= stored):
            yield f"{tab.browser.name} saw {shown!r} at version {version}, but it has {history!r}"
        had = version


def seat_tables(crowd, count, urls, random):
    """Pot and dealer tables by turns, not yet begun. Each pair of dealer tables shares a wallet."""
    tables = []
    for number in range(count):
        tabs = crowd.table("Ann Bob", "dealer_table") if number % 2 else crowd.table("Ann Bob Cy")
        if number % 4 == 3:
            tabs.append(tables[-2].tabs[0].browser.join(tabs[0].code))
        tables.append(ScriptedTable(tabs, urls, type(random)(random.random())))
    return tables
