"""A table of scripted players who play on through anything, and remember what they were shown."""

import threading
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from queue import Empty

from websockets.exceptions import WebSocketException

from dealer.rules.state import DEALER
from tables.friends.rules.game import FriendsGame
from tables.modes import MODES
from tables.party.rules.game import PartyGame
from tables.storage import codec
from tables.storage.attempts import MAYBE_SAVED, NOT_SAVED
from tables.storage.store import LOG_LENGTH
from tests.support import clubs
from tests.support.cookies import player_id

MOVES = ("ComeBack", "TopUp", "Roll", "Keep", "Ready", "Start")
THINKS_FOR = (0.1, 0.6)
REPEATS = 0.1
ENDS_A_GAME = 0.7


class ScriptedTable(threading.Thread):
    def __init__(self, tabs, urls, random):
        super().__init__(daemon=True)
        self.tabs, self.code, self.urls, self.random = tabs, tabs[0].code, urls, random
        self.stopping, self.cut_off, self.faults = threading.Event(), set(), []
        # By their stamps: the moves that were accepted, and those whose fate was never learnt.
        self.accepted, self.in_doubt, self.again = set(), set(), {}
        # Those that were said not to have been saved. One is accepted later only if that was true.
        self.refused = set()
        # Whoever holds this keeps the players from moving.
        self.playing = threading.Lock()
        # The moves that the database had after the last restore, and those accepted before it.
        self.restored_with, self.accepted_earlier = Counter(), 0

    def run(self):
        try:
            while not self.stopping.wait(self.random.uniform(*THINKS_FOR)):
                with self.playing:
                    for tab in self.tabs:
                        self._step(tab)
        except Exception as error:
            self.faults.append(f"its script failed with {error!r}")
            raise

    def stop(self):
        self.stopping.set()
        self.join()

    @property
    def moves(self):
        return self.accepted_earlier + len(self.accepted)

    def start_afresh(self, server):
        """After a restore, which has undone some of what the players remember."""
        for tab in self.tabs:
            tab.close()
        self.tabs = [tab.browser.open(self.code) for tab in self.tabs]
        game, _, _, events = self._stored(server)
        self.accepted_earlier, self.restored_with = self.moves, _made(game, events)
        for memory in self.accepted, self.in_doubt, self.again, self.cut_off:
            memory.clear()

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
            refusal = MAYBE_SAVED
        if refusal and refusal.startswith("Those bets come to"):
            # In a long run, a wallet can fall below the usual bet and still be too full to top up.
            self.again[tab] = {"type": "SetBet", "bet": "10"}
        if "step" not in move:
            return
        if refusal is None:
            if stamp in self.accepted:
                self.faults.append(f"{move} was accepted twice")
            self.accepted.add(stamp)
            if self.random.random() < REPEATS:
                self.again[tab] = move
        elif refusal in (NOT_SAVED, MAYBE_SAVED):
            (self.refused if refusal == NOT_SAVED else self.in_doubt).add(stamp)
            self.again[tab] = move

    def faults_against(self, server):
        """Sets all that its players were shown and told against what the database has."""
        # First, because clocks go on making moves, and the database must be read after them.
        shown = {tab: list(tab.messages) for tab in self.tabs}
        game, stored, snapshot, events = self._stored(server)
        seating = codec.load_state(game, snapshot, codec.FORMAT).seating
        narrate = MODES[game].narrate
        yield from self.faults
        for tab in self.tabs:
            me = seating.owned_by(player_id(tab.browser.cookies))
            lines = [
                (at, narrate(codec.load_event(game, data, codec.FORMAT), me))
                for at, _, data in events
            ]
            yield from _misremembered(tab, shown[tab], stored, lines)
        since = _made(game, events) - self.restored_with
        for move in "Keep", "Roll":
            made = since[move]
            least, most = (
                sum(stamp[0] == move for stamp in stamps)
                for stamps in (self.accepted, self.accepted | self.in_doubt)
            )
            if not least <= made <= most:
                yield f"it has {made} {move.lower()}s, but its players made from {least} to {most}"

    def _stored(self, server):
        [(id_, game, stored, snapshot)] = server.sql(
            "SELECT id, game, version, snapshot FROM tables_table WHERE code = ?", self.code
        )
        events = server.sql(
            "SELECT version, kind, data FROM tables_event WHERE table_id = ? "
            "ORDER BY version, position",
            id_,
        )
        return game, stored, snapshot, events


class ClubTable(ScriptedTable):
    """Its games are short, so that many blows fall near an ending."""

    def _choose(self, tab):
        with tab.unchanging:
            again, end = tab.offers("PlayAgain"), tab.offers("Ready") and tab.offers("EndGame")
        if end and self.random.random() < ENDS_A_GAME:
            return end
        return again or super()._choose(tab)

    def faults_against(self, server):
        yield from super().faults_against(server)
        endings = server.sql(
            "SELECT data FROM tables_event JOIN tables_table t ON t.id = table_id "
            "WHERE code = ? AND kind = 'GameEnded' ORDER BY tables_event.version",
            self.code,
        )
        played = [
            sorted((place.who.seat, place.total) for place in standings.places)
            for (data,) in endings
            if (
                standings := codec.load_event(FriendsGame.name, data, codec.FORMAT).standings
            ).rounds
        ]
        placings = server.sql(
            "SELECT game_id, seat, total FROM clubs_placing JOIN clubs_game g ON g.id = game_id "
            "JOIN tables_table t ON t.id = table_id WHERE code = ? ORDER BY game_id, seat",
            self.code,
        )
        recorded = [[row[1:] for row in rows] for _, rows in groupby(placings, itemgetter(0))]
        if recorded != played:
            yield f"its games ended {played}, but its club's season has {recorded}"


class PartyTable(ScriptedTable):
    """Its host starts another game after each podium."""

    def _choose(self, tab):
        with tab.unchanging:
            again = tab.offers("PlayAgain")
        return again or super()._choose(tab)

    def faults_against(self, server):
        yield from super().faults_against(server)
        events = server.sql(
            "SELECT kind, data FROM tables_event JOIN tables_table t ON t.id = table_id "
            "WHERE code = ? AND kind IN ('HandEnded', 'PartyEnded') "
            "ORDER BY tables_event.version, position",
            self.code,
        )
        hands = defaultdict(list)
        for kind, data in events:
            event = codec.load_event(PartyGame.name, data, codec.FORMAT)
            if kind == "HandEnded":
                hands[event.who.seat].append(event.hand.score)
                continue
            scored = {
                seat: [hand for hand in score.hands if hand is not None]
                for seat, score in event.standings.scores.items()
            }
            if scored != hands:
                yield f"its podium counts {scored}, but its hands were {dict(hands)}"
            hands.clear()


def _made(game, events):
    """A player's own move is the first thing that its version tells. The table's never is."""
    firsts = {at: (kind, data) for at, kind, data in reversed(events)}.values()
    moves = {"Kept": "Keep", "Rolled": "Roll"}
    return Counter(
        moves[kind]
        for kind, data in firsts
        if kind in moves and codec.load_event(game, data, codec.FORMAT).who != DEALER
    )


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
    """A pot table, a dealer's, a club's and another dealer's, by turns and not yet begun.

    Each pair of dealer tables shares a wallet, and every other pot table is a party instead.
    """
    tables = []
    for number in range(count):
        script = ScriptedTable
        if number % 4 == 2:
            club, *members = clubs.gather(crowd, "Ann Bob")
            script, tabs = ClubTable, [clubs.sit(member, club) for member in members]
        elif number % 2:
            tabs = crowd.table("Ann Bob", "dealer_table")
        elif number % 8 == 4:
            script, tabs = PartyTable, crowd.table("Ann Bob Cy Di", PartyGame.name)
            tabs[0].send({"type": "SetOptions", "rounds": 5})
        else:
            tabs = crowd.table("Ann Bob Cy")
        if number % 4 == 3:
            tabs.append(tables[-2].tabs[0].browser.join(tabs[0].code))
        tables.append(script(tabs, urls, type(random)(random.random())))
    return tables
