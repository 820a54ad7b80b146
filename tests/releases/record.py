"""`python -m tests.releases.record CHECKOUT FOLDER`: have a release's own code make its dump.

It plays at that checkout's server as browsers do, and has to work only for the latest release.
The dice are fair, because their records must check out.
"""

import json
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from tests.releases import reading
from tests.releases.night import MODERATOR, PATIENCE, Night, Release
from tests.releases.scenes import games, house, parties, people
from tests.support import client
from tests.support.crowd import Crowd


def play(night):
    """What needs the clock to move comes before any table whose clock must not run out."""
    games.finished_games(night)
    # From here on, table time is behind the wall clock, as on any site that has been restarted.
    night.server.outage()
    people.looks(night)
    house.closed_open_table(night)
    parties.at_rest(night)
    games.moderation(night)
    people.club_seasons(night)
    parties.towards_a_finish(night, spare=61)
    games.clocks_that_ran_out(night)
    parties.under_way(night)
    house.open_tables(night)
    games.about_to_move_by_the_clock(night)
    # The clock stands still from here on.
    games.games_in_play(night)
    house.house_rules(night)
    house.guests(night)
    house.claims(night)
    people.club_tables(night)
    parties.last_moment(night)
    people.puzzles(night)
    people.records(night)
    people.other_devices(night)


def dice_records(night):
    """What the release itself answered, which later ones must answer too."""
    found = {}
    for name in "Annika", "Boris":
        browser, files = night.people[name], {}
        for tab in browser.tabs:
            for round_id in 1, 2:
                answer = browser.get(address := f"/t/{tab.code}/dice/{round_id}.json")
                if answer.status == 200:
                    files[address] = json.loads(answer.source)
        found[name] = files
    return found


def pages_to_note(night):
    """Who opens which address, and what is read from it."""
    for label, tabs in night.tabs.items():
        browser, address = tabs[0].browser, f"/t/{tabs[0].code}/party/"
        links = browser.get(address).html.values("href") if "party" in label else []
        for link in filter(lambda link: link.endswith(".csv"), links):
            yield browser.name, address, reading.places
            yield browser.name, link, reading.sheet
    for address, club in night.notes["clubs"].items():
        for number in range(1, club["seasons"] + 1):
            founder, season = club["members"][0], f"{address}/seasons/{number}/"
            yield founder, f"{season}season.csv", reading.sheet
            if len(reading.sheet(night.people[founder].get(f"{season}season.csv"))) > 1:
                yield founder, season, reading.season
    for name, address in night.dailies:
        yield name, address, reading.daily
    for address in night.records:
        yield "Vera", address, reading.record


def notes_on(night):
    server = night.server
    shown = [
        {"to": name, "at": at, "reader": read.__name__, "read": read(night.people[name].get(at))}
        for name, at, read in pages_to_note(night)
    ]
    return night.notes | {
        "migrations": dict(server.sql("SELECT app, max(name) FROM django_migrations GROUP BY 1")),
        "now": server.now,
        "behind": server.behind,
        "recorded_at": datetime.now(UTC).isoformat(),
        "moderator": MODERATOR,
        "cookies": {name: dict(browser.cookies) for name, browser in night.people.items()},
        "tables": night.tables,
        "dice_records": dice_records(night),
        "shown": shown,
    }


def dump(server, copy):
    """From a copy of the database, since the server has the parties still to play out."""
    copy.mkdir()
    server.sql("VACUUM INTO ?", str(copy / "midnight.sqlite3"))
    server.manage("audit", data=copy)
    rows = server.manage("dumpdata", "--format=jsonl", data=copy)
    tables = server.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    empty = [name for (name,) in tables if not server.sql(f"SELECT 1 FROM {name} LIMIT 1")]
    sys.stdout.write(f"These have no rows: {', '.join(empty)}\n")
    return rows


def main(checkout, folder):
    client.PATIENCE = PATIENCE
    with (
        tempfile.TemporaryDirectory() as data,
        Release(checkout, Path(data)) as server,
        Crowd(server) as crowd,
    ):
        night = Night(server, crowd)
        play(night)
        notes = notes_on(night)
        rows = dump(server, Path(data) / "copy")
        notes["parties"] = parties.played_out(night)
    folder.mkdir(exist_ok=True)
    (folder / "database.jsonl").write_text(rows, encoding="utf-8")
    (folder / "notes.json").write_text(json.dumps(notes, indent=1) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
