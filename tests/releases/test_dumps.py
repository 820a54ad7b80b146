"""A database that a release made is migrated, and then all of it works."""

import json
import re
from collections import defaultdict
from operator import methodcaller

import pytest
from django.core.management import call_command

from tables.models import Event, Player, Table
from tables.modes import MODES
from tables.players.profiles import seats_of
from tables.proof.record import faults, read_record
from tables.rules.game import TableState
from tables.storage import codec
from tables.storage.upgrades import UPGRADES
from tests.releases.dumps import FOLDERS, crawl, tick
from tests.releases.playing import get_on, move
from tests.support.cookies import player_id
from tests.support.depth import sampled

# For the two slowest tests. All the others read every release's database in every run.
of_the_latest_release = pytest.mark.parametrize(
    "dump", sampled(FOLDERS[-1:], FOLDERS[:-1]), ids=lambda folder: folder.name, indirect=True
)


@pytest.mark.quick
@pytest.mark.postgresql
def test_it_passes_the_audit_and_every_row_says_what_it_said(dump):
    call_command("audit")
    for table in Table.objects.all():
        assert_same(codec.state_of(table), table.game, table.snapshot, table.format)
        for row in table.events.all():
            event = codec.event_of(table.game, row)
            assert codec.kind_of(event) == row.kind
            assert_same(event, table.game, row.data, row.format)


def assert_same(value, game, text, stored_as):
    """Only an upgrade may change what was stored, and only a later format may add to it."""
    now, then = json.loads(codec.dump(value)), json.loads(text)
    for upgrade in UPGRADES[stored_as - 1 :]:
        then = (upgrade.state if isinstance(value, TableState) else upgrade.event)(game, then)
    assert_holds(now, then)
    if stored_as == codec.FORMAT:
        assert_holds(then, now)


def assert_holds(now, then):
    """A field that was renamed would be dropped in silence, and its default read in its place."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list) and any(isinstance(each, dict | list) for each in then):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    elif isinstance(then, list) and None not in then:
        # A set is written in any order. A party's rounds, with None for one not played, are no set.
        assert sorted(now) == sorted(then)
    else:
        assert now == then


@pytest.mark.quick
def test_each_table_has_the_kind_of_its_game_and_one_phone_has_only_guests(dump):
    for table in Table.objects.all():
        seating = codec.state_of(table).seating
        assert seating.kind is MODES[table.game].game.kind
        assert seating.one_phone == (table.game == "phone")
        if table.game == "phone":
            assert {seating.guests[seat.id] for seat in seating.people} <= {seating.host}
        if table.game != "party":
            assert seating.size == (4 if table.game == "open" else 12)


@of_the_latest_release
def test_every_page_of_it_is_drawn(dump):
    tables = defaultdict(list)
    for code in dump.notes["tables"].values():
        for name in dump.names_at(code):
            tables[name].append(code)
    drawn = set()
    for name, codes in tables.items():
        theirs = tuple(f"/t/{code}" for code in codes)
        starts = ["/", "/dealer/", "/dealer/wallet/", "/me/", *theirs]
        drawn |= crawl(dump.browser(name), starts, methodcaller("startswith", theirs)).keys()
    starts = ["/find/", "/dealer/find/", *(f"/t/{code}" for code in dump.notes["tables"].values())]
    pages = crawl(dump.browser("A stranger"), starts, lambda link: link.endswith("/tv"))
    assert all("/t/" in pages[address].source for address in starts[:2])
    assert sum(address.endswith("/tv") for address in drawn) > 15
    assert sum(address.endswith(".csv") for address in drawn) > 10

    moderator = dump.browser("mo")
    moderator.get("/admin/login/")
    assert moderator.post("/admin/login/", **dump.notes["moderator"]).status == 302
    pages = crawl(moderator, ["/admin/"], re.compile(r"/admin/(\w+/){2,3}(\?p=\d+)?").fullmatch)
    admin = [address for address in pages if "?" not in address]
    assert len(admin) > Table.objects.count() + Player.objects.count()
    assert "banned" in dump.browser("Hollis").post("/", name="Hollis", go="friends").text


@of_the_latest_release
def test_every_open_table_plays_on_into_another_round(site, dump):
    tabs = {
        code: [dump.browser(name).open(code) for name in dump.names_at(code, present=True)]
        for code in dump.notes["tables"].values()
    }
    for label, code in dump.notes["tables"].items():
        if not tabs[code]:
            assert "closed" in label
            continue
        goal = site.state(code).round_id + 1
        for _ in range(200):
            if site.state(code).round_id >= goal:
                break
            if not any([move(tab) or get_on(tab) for tab in tabs[code]]):  # noqa: C419
                tick(site, code)
        assert site.state(code).round_id >= goal, label
    call_command("audit")


def test_its_dice_records_are_the_same_and_check_out(dump):
    for name, records in dump.notes["dice_records"].items():
        assert len(records) > 10
        for address, record in records.items():
            text = dump.browser(name).get(address).source
            assert json.loads(text) == record
            assert list(faults(read_record(text.encode()))) == []


def test_a_player_leaves_reads_their_hands_and_is_forgotten(site, dump):
    annika, hands = dump.browser("Annika"), Event.objects.exclude(player=None).count()
    for code in seats_of(player_id(annika.cookies)):
        assert annika.post(f"/t/{code}/leave").status == 302
    pages = crawl(annika, ["/hands/"], lambda link: link.startswith("/hands/"))
    assert len(json.loads(pages["/hands/hands.json"].source)["hands"]) > 10
    assert "Annika" in str(site.stored())
    assert annika.post("/me/").status == 302
    assert "Annika" not in str(site.stored())
    assert 0 < Event.objects.exclude(player=None).count() < hands
    assert (
        "Someone" in dump.browser("Boris").get(f"/t/{dump.notes['tables']['pot, standings']}").text
    )
    call_command("audit")


def test_its_wallet_adjustments_are_not_shown_as_tables(dump):
    moderator = dump.browser("mo")
    moderator.get("/admin/login/")
    moderator.post("/admin/login/", **dump.notes["moderator"])
    lists = re.compile(r"/admin/tables/table/\?p=\d+")
    pages = crawl(moderator, ["/admin/tables/table/"], lists.fullmatch)
    links = [link for page in pages.values() for link in page.html.values("href")]
    listed = {link.split("/")[-2] for link in links if re.match(r"/admin/tables/table/\d", link)}
    hidden = Table.objects.exclude(id__in=listed)
    assert set(hidden) == set(Table.objects.filter(events__kind="Adjusted")) != set()
