"""Players and clubs with a long past, mostly made by playing a little and copying its rows."""

import asyncio
import time
from dataclasses import dataclass
from datetime import timedelta
from random import Random

from django.db import connection, transaction
from django.utils import timezone

from bench.pages import Browser
from bench.tables import PotGame
from clubs.models import Club, Person, Placing
from coach.solver.whole_table import SIZES
from tables.models import Event, Table
from tables.rules.hand import Hand
from tables.rules.moves import Contest, HandEnded
from tables.rules.seating.state import Who
from tables.rules.values import SeatId
from tables.storage import codec

_GUESTS = 100
# The server is running, and needs the database between these transactions.
_PAIRS, _PAUSE = 500, 0.1
_COPY_EVENTS = """
    INSERT INTO tables_event
    (table_id, version, position, kind, format, data, player_id, created_at)
    SELECT table_id, version + %(shift)s, position, kind, format, data, player_id, created_at
    FROM tables_event WHERE table_id = %(table)s AND version <= %(last)s ORDER BY version, position
"""
_COPY_TRANSFERS = """
    INSERT INTO tables_transfer (event_id, source, target, amount)
    SELECT copied.id, {ends}, amount FROM tables_transfer
    JOIN tables_event AS played ON played.id = event_id
    JOIN tables_event AS copied ON copied.table_id = played.table_id
        AND copied.version = played.version + %(shift)s AND copied.position = played.position
    WHERE played.table_id = %(table)s AND played.version <= %(last)s
"""


@dataclass(frozen=True)
class History:
    path: str
    browsers: list[Browser]


async def played(url: str, game: str, seats: int, hands: int) -> History:
    """A table at which each player has had about that many hands. Nobody is connected."""
    await (table := PotGame(url, 0, seats, game)).seat()
    code = table.path.removeprefix("/t/")
    while await asyncio.to_thread(_hands_at, code) < seats:
        await table.move()
    await table.hang_up()
    await asyncio.to_thread(_repeat, code, hands)
    return History(table.path, [page.browser for page in table.pages])


async def finished_games(url: str, games: int) -> History:
    """A table of two that has played about that many games of one round."""
    await (table := PotGame(url, 0, seats=2)).seat()
    code, host = table.path.removeprefix("/t/"), table.pages[0]
    while await asyncio.to_thread(_hands_at, code) < len(table.pages):
        await table.move()
    await table.make(host, {"type": "EndGame"})
    await table.hang_up()
    await asyncio.to_thread(_repeat, code, games)
    return History(table.path, [page.browser for page in table.pages])


def varied_hands(url: str, hands: int) -> Browser:
    """A player with hands at any seat of any table, which is all that one variant has to solve."""
    (browser := Browser(url)).get("/")
    table = Table.objects.get(code=browser.post("/", name="Ann", go="friends").removeprefix("/t/"))
    player, random = table.seats.get().player, Random(1)
    events = [Event(table=table, version=n + 2, position=0, player=player) for n in range(hands)]
    for event in events:
        codec.put_event(event, _random_hand(random))
    Event.objects.bulk_create(events)
    Table.objects.filter(id=table.id).update(version=hands + 1)
    return browser


def season_of_parties(url: str, parties: int) -> tuple[Browser, str, int]:
    """Gives its founder, its path, and how many results it has. A night has one party of 100."""
    (founder := Browser(url)).get("/")
    path = founder.post("/clubs/", name="Ann", club="The long season")
    club, random, now = Club.objects.latest("id"), Random(1), timezone.now()
    guests = [Person(club=club, key=str(n), name=f"Guest {n}") for n in range(2 * _GUESTS)]
    Person.objects.bulk_create(guests)
    with transaction.atomic():
        for week in range(parties):
            night = club.season.nights.create(at=now - timedelta(weeks=week))
            game = night.games.create(
                number=1, ended_at=night.at, terms="Party · 5 rounds", rounds=5, for_chips=False
            )
            Placing.objects.bulk_create(
                Placing(game=game, seat=seat, person=guest, total=random.randrange(120), won=False)
                for seat, guest in enumerate(random.sample(guests, _GUESTS))
            )
    return founder, f"{path.rstrip('/')}/seasons/1/", parties * _GUESTS


def _random_hand(random: Random) -> HandEnded:
    hand, seats = Hand(), random.choice(SIZES)
    while hand.loose:
        roll = tuple(random.randint(1, 6) for _ in range(hand.loose))
        hand = hand.but(roll=roll).keep(roll[: random.randint(1, 2)])
    contest = Contest(10, 10 * seats, seats, random.randrange(seats), tied=False)
    return HandEnded(Who(SeatId(1), "Ann", "ivory"), hand, random.randint(17, 24), contest)


def _hands_at(code: str) -> int:
    return Event.objects.filter(table__code=code, player__isnull=False).count()


def _repeat(code: str, times: int) -> None:
    """The copies come in pairs that move chips opposite ways, so the audit still holds."""
    rows = Table.objects.filter(code=code)
    table, last = rows.values_list("id", "version").get()
    for done in range(0, times, 2 * _PAIRS):
        with transaction.atomic(), connection.cursor() as cursor:
            shift = rows.select_for_update().get().version
            for ends in ("source, target", "target, source") * min(_PAIRS, (times - done) // 2):
                values = {"table": table, "last": last, "shift": shift}
                cursor.execute(_COPY_EVENTS, values)
                cursor.execute(_COPY_TRANSFERS.format(ends=ends), values)
                shift += last
            rows.update(version=shift)
        time.sleep(_PAUSE)
