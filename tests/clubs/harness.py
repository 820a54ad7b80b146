"""What clubs have stored, and large ones written straight into the database."""

import re
from datetime import UTC, datetime, timedelta
from random import Random

from clubs import models
from clubs.models import Club, Game, Night, Person, Placing, Role
from clubs.season.tally import Tally
from tables.models import Player
from tables.rules.seating.state import AVATARS, COLOURS
from tests.support.client import Html
from tests.support.cookies import player_id


def id_of(browser):
    return Person.objects.get(player=player_id(browser.cookies)).id


def season(browser, address):
    """The rows of the table Season, as they read."""
    page = browser.get(address)
    table = re.search(r'"season-title">.*?<tbody>(.*?)</tbody>', page.source, re.DOTALL)
    assert table, page.text
    return [Html(row).text for row in re.findall(r"<tr.*?</tr>", table[1], re.DOTALL)]


def nets():
    lines = Tally.of(Club.objects.get().season).lines
    return {line.face.who.label: line.net for line in lines if line.nights}


def everything():
    kinds = Club, Person, models.ClubTable, models.Season, Night, Game, Placing
    rows = [list(kind.objects.order_by("pk").values()) for kind in kinds]
    for club in rows[0]:
        del club["revision"]
    return [*rows, list(Player.objects.order_by("pk").values("id", "name"))]


def fill(club, members, nights):
    """Brings a club up to so many members, and adds nights of up to twelve of them."""
    random, people = Random(1424), list(club.people.all())
    players = Player.objects.bulk_create(
        Player(f"{club.id}-{n}", f"Player {n}", COLOURS[n % 12], AVATARS[n * 5 % 12])
        for n in range(len(people), members)
    )
    people += Person.objects.bulk_create(
        Person(club=club, player=player, role=Role.MEMBER) for player in players
    )
    last, current = datetime(2026, 12, 24, 22, tzinfo=UTC), club.season
    played = Night.objects.bulk_create(
        Night(season=current, at=last - timedelta(weeks=n)) for n in reversed(range(nights))
    )
    games = Game.objects.bulk_create(
        Game(night=it, number=1, ended_at=it.at, terms="Ante 10", rounds=9, for_chips=True)
        for it in played
    )
    placings = []
    for game in games:
        seated = [people[0], *random.sample(people[1:], min(members, 12) - 1)]
        totals = [10 * random.randint(-9, 9) for _ in seated[1:]]
        totals.insert(0, -sum(totals))
        placings += (
            Placing(
                None, game.id, seat, it.id, None, net, net == max(totals), max(net, 0), seat % 2
            )
            for seat, (it, net) in enumerate(zip(seated, totals, strict=True), 1)
        )
    Placing.objects.bulk_create(placings)
