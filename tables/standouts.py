"""Who played best in a game, and who was luckiest. The coach judges that, through a setting."""

from django.conf import settings
from django.utils.module_loading import import_string

from tables.models import Table
from tables.rules.values import SeatId, Value


class Standout(Value, frozen=True):
    title: str
    figure: str
    # What the figure counts.
    unit: str
    seats: tuple[SeatId, ...]


def standouts(table: Table, versions: range) -> tuple[Standout, ...]:
    """For the finished game in these versions. It can take a second, so no move calls it."""
    found: tuple[Standout, ...] = import_string(settings.GAME_JUDGE)(table, versions)
    return found
