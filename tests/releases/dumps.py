"""Loading what a release stored, and going about in it."""

import json
from datetime import datetime
from pathlib import Path
from urllib.parse import urljoin

from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from tables.live import dispatch
from tables.models import Connection, Table
from tables.rules.seating.commands import Tick
from tables.storage import codec
from tests.releases.reading import READERS
from tests.support.cookies import player_id

FOLDERS = sorted(Path(__file__).parent.glob("format_*"))


class Dump:
    def __init__(self, folder, crowd):
        self.folder, self.crowd = folder, crowd
        self.notes = json.loads((folder / "notes.json").read_text())

    @property
    def recorded_at(self):
        return datetime.fromisoformat(self.notes["recorded_at"])

    def assert_shows_the_same(self, prefix, at_least):
        """At the addresses that begin so, as the release showed there."""
        noted = [it for it in self.notes["shown"] if it["at"].startswith(prefix)]
        assert len(noted) >= at_least
        for it in noted:
            read = READERS[it["reader"]](self.browser(it["to"]).get(it["at"]))
            assert read == it["read"] != [], it["at"]

    def load(self):
        """Into the tables as that release had them, which are then migrated as `serve` would."""
        executor, leaves = MigrationExecutor(connection), list(self.notes["migrations"].items())
        ours = {app for app, _ in executor.loader.graph.leaf_nodes()}
        executor.migrate([*leaves, *((app, None) for app in ours - dict(leaves).keys())])
        apps = executor.loader.project_state(leaves).apps
        with transaction.atomic():
            Permission.objects.all().delete()
            ContentType.objects.all().delete()
            apps.get_model("auth.Group").objects.all().delete()
            lines = (self.folder / "database.jsonl").read_text(encoding="utf-8").splitlines()
            for row in map(json.loads, lines):
                _insert(apps.get_model(row["model"]), row["pk"], row["fields"])
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models(True)):
                cursor.execute(statement)
        ContentType.objects.clear_cache()
        call_command("migrate", verbosity=0)
        # The sockets that were open when the release stopped have run out since.
        Connection.objects.update(expires_at=0)

    def browser(self, name):
        browser = self.crowd.person(name)
        browser.cookies |= self.notes["cookies"].get(name, {})
        return browser

    def names_at(self, code, **seats):
        """Who has sat there, leaving out those who only asked to."""
        table = Table.objects.get(code=code)
        rows = table.seats.filter(number__in=codec.state_of(table).seating.have_sat, **seats)
        seated = rows.values_list("player", flat=True)
        return [name for name, jar in self.notes["cookies"].items() if player_id(jar) in seated]


def _insert(model, key, fields):
    row, links = model(pk=key), {}
    for name, value in fields.items():
        if (field := model._meta.get_field(name)).many_to_many:
            links[name] = value
        else:
            setattr(row, field.attname, field.to_python(value))
    row.save_base(raw=True, force_insert=True)
    for name, keys in links.items():
        getattr(row, name).set(keys)


def crawl(browser, addresses, follows):
    """Gives the pages that these addresses and their links lead to, all of which must open."""
    pages, waiting = {}, list(addresses)
    while waiting:
        if (address := waiting.pop()) in pages:
            continue
        page = pages[address] = browser.get(address)
        assert page.status in (200, 302), f"{browser.name} at {address}: {page.text}"
        links = [page.headers["Location"]] if page.status == 302 else page.html.values("href")
        waiting += filter(follows, (urljoin(address, link).partition("#")[0] for link in links))
    return pages


def tick(site, code):
    """Only this table's clock, so that the others are still as the release left them."""
    then, site.now = site.now, Table.objects.get(code=code).due_at
    site.run(dispatch.play(code, Tick(), None))
    site.now = then
