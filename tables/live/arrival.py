"""Lets a socket in: its device, its limits and its table's attendance, in one shared commit."""

from dataclasses import dataclass

from tables.live import dispatch, lookup, presence
from tables.live.database import in_database
from tables.models import Table
from tables.players import devices
from tables.players.devices import DeviceId, SignedOut
from tables.rules.seating.commands import Attendance
from tables.rules.values import PlayerId
from tables.storage import store
from tables.storage.store import Update


@dataclass
class Arrival:
    """One without a device is a big screen. `commit` fills in the player and the connection."""

    code: str
    device: DeviceId | None
    player: PlayerId | None = None
    connection: int | None = None

    async def commit(self, network: str) -> None:
        """Raises Refused."""
        async with lookup.guessing(self.code, network) as over_limit:
            if over_limit:
                await in_database(lambda: lookup.require_has_sat(self.code, self._identify()))
            await dispatch.play(self.code, self._record, None)

    def read(self, since: int) -> Update:
        """Call it after `commit`. A sign-out has by then seen the connection, or is seen here."""
        self._identify()
        return store.read(self.code, since)

    def _record(self, row: Table) -> Attendance | None:
        if row.deleting:
            raise Table.DoesNotExist
        self.player = self._identify()
        self.connection = presence.arrive(row, self.player, self.device)
        return presence.attendance(row)

    def _identify(self) -> PlayerId | None:
        player = self.device and devices.player_of(self.device)
        if self.device and (player is None or self.player not in (None, player)):
            raise SignedOut
        return player or None
