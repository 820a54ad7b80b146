"""A browser that answers puzzles, without a server."""

from datetime import date, timedelta

from django.test import Client

from coach.models import Answer, Daily, Miss, PuzzleRating, Record
from coach.puzzles import days, streaks
from coach.puzzles.pool import digits, pool
from coach.solver.trays import keeps
from tables.players.cookies import COOKIE
from tables.players.zones import OFFSET_COOKIE
from tests.support.client import Html
from tests.support.cookies import player_id

TODAY = date(2027, 3, 10)


def right(puzzle):
    return digits(puzzle.best[0])


def wrong(puzzle):
    return digits(min(keeps(puzzle.roll) - set(puzzle.best)))


def stored():
    kinds = Answer, Daily, Miss, PuzzleRating, Record
    return [list(kind.objects.order_by("pk").values()) for kind in kinds]


class Solver:
    def __init__(self, seed=1, hours_ahead=0):
        self.client, token = Client(), f"{seed:048x}"
        self.client.cookies[COOKIE] = token
        self.id = player_id({COOKIE: token})
        self.travel(hours_ahead)

    def travel(self, hours_ahead):
        self.client.cookies[OFFSET_COOKIE] = str(hours_ahead * 60)
        self.offset = timedelta(hours=hours_ahead)

    @property
    def today(self):
        return days.today_at(self.offset)

    @property
    def streak(self):
        return streaks.of(self.id, self.offset).current

    def get(self, path):
        return Html(self.client.get(path, follow=True).content.decode())

    def post(self, path, **fields):
        answer = self.client.post(path, fields, headers={"HX-Request": "true"})
        return Html(answer.content.decode())

    def play(self, day=None, places=range(1, 7), missing=()):
        day = day or self.today
        for place in places:
            keep = (wrong if place in missing else right)(days.puzzles(day)[place - 1])
            self.post(f"/daily/{day}/{place}/", keep=keep)

    def dealt(self):
        """The address of the stream's next puzzle."""
        return self.get("/puzzles/").values("hx-post")[0]

    def solve(self, choose=right):
        address = self.dealt()
        self.post(address, keep=choose(pool()[address.split("/")[2]]))
        return address
