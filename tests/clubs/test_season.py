"""What a season shows, and what that costs."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from clubs import models
from clubs.models import Club
from clubs.season.chart import chart
from clubs.season.nights import Game, Night, SeatResult
from clubs.season.people import SeasonPerson
from clubs.season.records import records
from clubs.season.tally import Tally
from tables.rules.seating.state import Who
from tests.clubs.harness import fill, season
from tests.support.client import lines
from tests.support.clubs import gather, night
from tests.tables.friends.recap.harness import read_csv, read_workbook

NOW = datetime(2026, 12, 24, tzinfo=UTC)
ANN, BOB, CY = 1, 2, 3


def tally(*nights):
    """Each night is a list of games, and each game the nets of Ann, Bob and Cy, or None."""

    def game(nets):
        played = {person: net for person, net in enumerate(nets, 1) if net is not None}
        best = max(played.values())
        finishes = (
            SeatResult(it, net, net == best > 0, max(net, 0), 0) for it, net in played.items()
        )
        return Game(0, NOW, "", 1, True, None, tuple(finishes))

    names = enumerate(["Ann", "Bob", "Cy"], 1)
    faces = {it: SeasonPerson(Who(it, name, "sky"), "member", NOW) for it, name in names}
    return Tally([Night(0, tuple(map(game, games))) for games in nights], faces)


SEASON = tally([(30, -10, -20), (10, -10, None)], [(-50, 50, 0)], [(0, 0, None)])


def test_each_member_has_their_nights_wins_and_net():
    rows = [(it.place, it.face.who.name, it.nights, it.wins, it.net) for it in SEASON.lines]
    assert rows == [(1, "Bob", 3, 1, 30), (2, "Ann", 3, 2, -10), (3, "Cy", 2, 0, -20)]
    assert [night.winners for night in SEASON.nights] == [[ANN], [BOB], []]


def test_head_to_head_counts_the_games_that_two_played_together():
    def against(person):
        return {it.face.id: (it.ahead, it.level, it.behind) for it in SEASON.rivalries(person)}

    assert against(ANN) == {BOB: (2, 1, 1), CY: (1, 0, 1)}
    assert against(BOB) == {ANN: (1, 1, 2), CY: (2, 0, 0)}


def test_records_go_to_whoever_holds_them_and_one_that_nobody_holds_is_left_out():
    held = [(it.title, it.figure, [who.name for who in it.people]) for it in records(SEASON)]
    assert held == [
        ("Largest pot", "50", ["Bob"]),
        ("Best night", "+50", ["Bob"]),
        ("Longest run", "2", ["Ann"]),
    ]
    assert "Longest run" not in [it.title for it in records(tally([(10, -10, None)]))]


def test_the_chart_has_the_leader_and_the_reader_night_by_night():
    leader, reader = chart(SEASON, ANN).courses
    assert [(it.face.id, it.total) for it in (leader, reader)] == [(BOB, 30), (ANN, -10)]
    assert reader.points == "10.0,63.3 96.7,10.0 183.3,76.7 270.0,76.7"
    assert [it.face.id for it in chart(SEASON, BOB).courses] == [ANN, BOB]


def test_a_chart_of_a_level_season_keeps_its_names_apart():
    one, other = chart(tally([(0, 0, None)]), CY).courses
    assert (one.ends_at, abs(one.named_at - other.named_at)) == (other.ends_at, 13)


def test_two_nights_are_summed_squared_up_listed_and_downloaded(crowd):
    club, ann, bob, cy = gather(crowd, "Ann Bob =Cy")
    night(crowd, club, ann, cy, bob)
    night(crowd, club, cy, ann)
    assert season(ann, club) == ["1 Bob +20 1 1", "2 Ann You 0 2 1", "3 =Cy −20 2 0"]
    page = ann.get(club)
    debts = re.search(r'aria-label="Square up">.*?</ul>', page.source, re.DOTALL)[0]
    assert lines(debts) == ["=Cy hands 20 to Bob"]
    for words in "Largest pot 30 Bob", "Head to head Above Level Below =Cy 1 1 0 Bob 0 0 1":
        assert words in page.text
    latest, first = (it for it in page.html.values("href") if f"{club}/nights/" in it)
    assert "1 Ann You +10 2 =Cy −10" in ann.get(latest).text
    assert "1 Bob +20 2 Ann You −10 2 =Cy −10" in ann.get(first).text
    rows = read_csv(ann.get(f"{club}/seasons/1/season.csv"))
    assert [(it["Night"], it["Player"], it["Place"], it["Net"]) for it in rows] == [
        *(("1", "Bob", "1", "20"), ("1", "Ann", "2", "-10"), ("1", "'=Cy", "2", "-10")),
        *(("2", "Ann", "1", "10"), ("2", "'=Cy", "2", "-10")),
    ]


def test_two_members_of_one_name_are_told_apart(crowd):
    club, sam, _ = gather(crowd, "Sam Sam")
    assert season(sam, club) == ["– Sam You 0 0 0", "– Sam (2) 0 0 0"]


def club_of(members, nights):
    client = Client()
    answer = client.post("/clubs/", "name=Ann&club=Owls", "application/x-www-form-urlencoded")
    fill(Club.objects.latest("id"), members, nights)
    return client, answer.headers["Location"]


@pytest.mark.slow
@pytest.mark.django_db
def test_every_page_costs_as_many_queries_at_5_members_and_nights_as_at_200_and_500():
    def queries(client, club):
        found, me = {}, Club.objects.latest("id").people.members().first().id
        pages = "", "/members/", "/seasons/1/", "/seasons/1/nights/", "/seasons/1/season.csv"
        for number, page in enumerate([*pages, f"/seasons/1/people/{me}/"]):
            with CaptureQueriesContext(connection) as made:
                assert client.get(club + page).status_code == 200
            found[number] = len(made)
        return found

    assert queries(*club_of(5, 5)) == queries(*club_of(200, 500))


@pytest.mark.django_db
def test_a_large_clubs_page_has_the_top_and_the_reader_and_leads_to_everyone():
    client, club = club_of(200, 40)
    assert 10 <= client.get(club).text.count('id="line-') <= 11
    assert 'class="mine"' in client.get(club).text
    assert client.get(f"{club}/seasons/1/").text.count('id="line-') == 200
    pages = (client.get(f"{club}/seasons/1/nights/?page={page}") for page in (1, 2, "x"))
    assert [page.text.count('id="night-') for page in pages] == [30, 10, 30]


@pytest.mark.parametrize(
    ("cookies", "column", "day"),
    [
        ({}, "Day (UTC)", 5),
        ({"midnight_utc_offset": "-300"}, "Day (UTC-05:00)", 4),
        ({"midnight_zone": "America/Los_Angeles"}, "Day (America/Los_Angeles)", 4),
        ({"midnight_zone": "../../etc/passwd"}, "Day (UTC)", 5),
    ],
)
def test_a_file_gives_each_game_the_date_of_its_night_where_the_reader_is(
    crowd, cookies, column, day
):
    club, ann = gather(crowd, "Ann")
    fill(Club.objects.get(), members=2, nights=2)
    first, second = models.Game.objects.order_by("id")
    evening = datetime(2026, 7, 5, 3, 30, tzinfo=UTC)
    models.Game.objects.filter(id=first.id).update(ended_at=evening)
    models.Game.objects.filter(id=second.id).update(
        night=first.night, ended_at=evening + timedelta(hours=5)
    )
    ann.cookies.update(cookies)
    rows = read_csv(ann.get(f"{club}/seasons/1/season.csv"))
    assert {(row["Year"], row["Month"], row[column]) for row in rows} == {("2026", "7", str(day))}
    rows = read_workbook(ann.get(f"{club}/seasons/1/season.xlsx"))
    assert {row["Date"].date() for row in rows} == {date(2026, 7, day)}
