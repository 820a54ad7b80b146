"""The admin's pages stay quick as the database grows, and survive any address."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from moderation.admin.pages import PAGE_LENGTH
from moderation.models import Action, Ban, RefusedWord, Report
from tables.models import Event, Player, Seat, Table, Transfer
from tests.moderation.moderator import enrol, id_of, latest, player_page, report, table_page
from tests.support.client import Html

LISTS = [
    *(f"/admin/tables/{name}/" for name in ("player", "table")),
    *(f"/admin/moderation/{name}/" for name in ("report", "ban", "refusedword", "action")),
]


@pytest.fixture
def ann(crowd, mo):
    """The host of a table that has one of everything."""
    ann, _, cy = crowd.between_rounds("Ann Bob Cy")
    report(ann, 2)
    mo.do(player_page(cy), "ban_player", term="For good")
    mo.do(LISTS[4], "refuse_words", words="darn")
    return ann


def grow(tab, count):
    table = Table.objects.get(code=tab.code)
    paid = Transfer.objects.first()
    same = {name: getattr(table, name) for name in ("game", "secret", "format", "snapshot")}
    for n in range(count):
        player = Player.objects.create(id=f"{n:032x}", name=f"Ann {n}")
        other = Table.objects.create(code=f"{n:06}", **same)
        for number, owner in enumerate([player.id, id_of(tab)]):
            Seat.objects.create(table=other, number=number, player_id=owner, present=True)
        told = {"kind": paid.event.kind, "format": paid.event.format, "data": paid.event.data}
        event = Event.objects.create(table=table, version=1000 + n, position=0, **told)
        Transfer.objects.create(event=event, source="pot", target="seat:1", amount=1)
        Report.objects.create(player=id_of(tab), code=tab.code)
        Action.objects.create(player=id_of(tab), code=tab.code, token=uuid4())
        Ban.objects.create(player=player.id)
        RefusedWord.objects.create(word=f"word{n}")


def queries(client, page):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(page).status_code == 200
    return [query["sql"] for query in captured]


def test_no_page_asks_more_of_a_larger_database_or_counts_a_whole_table(ann, client):
    client.force_login(enrol("flo"), "django.contrib.auth.backends.ModelBackend")
    rows = table_page(ann), f"{table_page(ann)}?show=ledger", player_page(ann), latest(Report)
    pages = [*LISTS, *(f"{it}?q=ann" for it in LISTS[:2]), *rows]
    client.get(pages[0])  # A browser's first page has no cookie to look up.
    small = {page: len(queries(client, page)) for page in pages}
    grow(ann, PAGE_LENGTH + 5)
    large = {page: queries(client, page) for page in pages}
    assert {page: len(asked) for page, asked in large.items()} == small
    counts = [sql for asked in large.values() for sql in asked if "COUNT(" in sql]
    assert counts
    assert [sql for sql in counts if f"LIMIT {PAGE_LENGTH + 1}" not in sql] == []


def test_turning_the_pages_reaches_every_row_once(ann, mo):
    grow(ann, 2 * PAGE_LENGTH)
    links, turn = [], "?p=1"
    for page in 1, 2, 3:
        assert turn == f"?p={page}"
        found = mo.get(f"{LISTS[1]}{turn}").html.values("href")
        links += [link for link in found if link.removeprefix(LISTS[1]).strip("/").isdigit()]
        turn = found[-1]
    assert turn == "?p=2"
    assert len(links) == len(set(links)) == Table.objects.count()


@pytest.mark.slow
def test_no_address_makes_a_page_fail(ann, mo):
    endings = [
        *("?p=0", "?p=-1", "?p=x", "?p=2", f"?p={'9' * 30}", "?p=%D9%A3", "?p=%C2%B2", "?all="),
        *("?q=%00", "?q=%22", "?q=%C3%A4(", f"?q={'a' * 3000}", f"?q={'a+' * 1200}", "?o=1.2"),
        *("?o=x", "?show=x", "?show=%00", "?_popup=1", "?_to_field=secret", "?id__in=x", "?e=1"),
        *(f"?q={'%C3%A4' * 600}", "0/", "f/", f"{'9' * 32}/"),
        *("9999/ban_player/", "9999/close_table/"),
    ]
    for page in *LISTS, table_page(ann):
        statuses = {ending: mo.get(page + ending).status for ending in endings}
        assert {ending for ending, status in statuses.items() if status >= 500} == set(), page


def test_a_tables_secret_cannot_be_read_or_guessed_at(ann, mo):
    for query in "secret__gt=a", "snapshot__contains=a":
        assert mo.get(f"{LISTS[1]}?{query}").status == 400
    secret = bytes(Table.objects.get().secret).hex()
    assert secret not in mo.get(table_page(ann)).source


def test_markup_stays_text_on_every_page(crowd, mo):
    name = "<x-y>&amp;\"'{{1}}"
    ann, rude = crowd.game(f"Ann {name}")
    report(ann, 2, note=name)
    mo.do(latest(Report), "ban_player", term="A day", reason=name)
    pages = [
        *(LISTS[0], f"{LISTS[2]}?show=done", LISTS[3], LISTS[5], table_page(ann)),
        *(player_page(rude), f"{player_page(rude)}lift_ban/", latest(Report), latest(Ban)),
    ]
    for page in pages:
        html = Html(mo.get(page).source)
        assert name in html.text, page
        assert "x-y" not in dict(html.elements), page
