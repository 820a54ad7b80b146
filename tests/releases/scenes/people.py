"""What belongs to a player and to no table: looks, devices, puzzles, a record, and clubs."""

import json
import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from tests.releases.night import next_round, one_move, post, send
from tests.releases.scenes.house import real_dice
from tests.releases.scenes.parties import rounds
from tests.support import clubs, devices


def looks(night):
    for name, avatar in ("Annika", "fox"), ("Boris", "owl"), ("Petra", "owl"):
        assert not night.person(name).post("/avatar", avatar=avatar).text
    night.notes["avatars"] = {"Annika": "fox", "Boris": "owl", "Petra": "owl"}


def other_devices(night):
    """Last of all, since a link lasts five minutes by the real clock."""
    boris, cyrus, petra = map(night.person, ("Boris", "Cyrus", "Petra"))
    linked = devices.another_device(night.crowd, boris)
    key, recovered = devices.new_key(cyrus), night.crowd.person("Cyrus")
    assert devices.use(recovered, key) is None
    signed_out = devices.another_device(night.crowd, petra)
    assert devices.sign_out_the_other(petra).status == 302
    replaced = devices.new_key(petra)
    night.notes["devices"] = {
        "cookies": {"Boris": linked.cookies, "Cyrus": recovered.cookies},
        "signed_out": {"Petra": signed_out.cookies},
        "keys": {"Cyrus": _secret(key), "Petra": _secret(devices.new_key(petra))},
        "replaced_key": _secret(replaced),
        "links": {"Boris": _secret(devices.new_link(boris)[0])},
    }


def _secret(link):
    return f"#{urlsplit(link).fragment}"


def puzzles(night):
    def answer(browser, address, best=None):
        page = browser.get(address)
        roll = re.search(r"You rolled ([1-6 ]+)", page.text)[1].split()
        action = next(it for it in page.html.values("action") if it.startswith(address))
        post(browser, action, keep="".join(map(str, best or [min(roll)])))

    def daily(name, day, right, count=6):
        listed = json.loads(night.server.manage("daily", "--json", "--date", str(day)))["puzzles"]
        for place, puzzle in enumerate(listed[:count]):
            answer(night.person(name), f"/daily/{day}/", place < right and puzzle["best"][0])
        if count == 6:
            night.dailies.append((name, f"/daily/{day}/"))

    now = datetime.now(UTC)
    # A streak of two days, by crossing the date line.
    for right, minutes in (6, -600), (4, 840):
        night.person("Boris").cookies["midnight_utc_offset"] = str(minutes)
        daily("Boris", (now + timedelta(minutes=minutes)).date(), right)
    daily("Annika", now.date(), 3)
    daily("Annika", now.date() - timedelta(days=9), 5)
    daily("Cyrus", now.date(), 1, count=2)
    for name in "Annika", "Annika", "Annika", "Boris", "Cyrus":
        answer(night.person(name), "/puzzles/")


def records(night):
    """Reading a record is what counts its tables."""
    for name in "Annika", "Boris", "Cyrus":
        post(night.person(name), "/me/record-link", link="make")
        address = re.search(r"/record/[\w-]+/", night.person(name).get("/me/").source)[0]
        night.records.append(address)
    post(night.person("Cyrus"), "/me/record-link", link="withdraw")
    night.notes["withdrawn_record"] = night.records.pop()


def _club(night, name, names):
    founder, *members = map(night.person, names.split())
    club = clubs.found(founder, name)
    for member in members:
        assert clubs.join(member, club) is None
    return club


def _tonight(night, label, club, names, **kind):
    host, *others = map(night.person, names.split())
    first = host.open(post(host, f"{club}/table", **kind).removeprefix("/t/"))
    return night.label(label, [first, *(clubs.sit(other, club) for other in others)])


def _person_id(night, name):
    found = "SELECT c.id FROM clubs_person c JOIN tables_player p ON p.id = player_id"
    return night.server.sql(f"{found} WHERE p.name = ? ORDER BY c.id DESC", name)[0][0]


def _end(tabs):
    send(tabs[0], "EndGame")
    for tab in tabs:
        tab.leave()


def club_seasons(night):
    annika, boris = night.person("Annika"), night.person("Boris")
    club = _club(night, "The Night Owls", "Annika Boris Cyrus Petra Quentin Rosa")
    rules = clubs.RULES | {"ante": 20, "tie": "split", "double_24": "on", "away_minutes": 5}
    post(annika, f"{club}/settings/rules", **rules)
    post(annika, f"{club}/settings/name", club="The Night Owls", crest="owl")

    tabs = _tonight(night, "club's first night, closed", club, "Annika Boris Quentin")
    tabs.append(night.person("Tobias").join(tabs[0].code))
    send(tabs[1], "AddPlayer", name="Kiddo")
    send(tabs[0], "AddBot", strength="casual")
    next_round(tabs)
    night.round(tabs)
    send(tabs[0], "EndGame")
    for _ in range(2):
        next_round(tabs)
    _end(night.round(tabs, keep=list))

    tabs = _tonight(night, "club's party, closed", club, "Boris Annika Cyrus", party="on")
    send(tabs[0], "Start")
    _end(rounds(night, tabs, 2))
    post(annika, f"{club}/seasons/2/begin")

    tabs = _tonight(night, "club's second season, closed", club, "Cyrus Boris Rosa")
    next_round(tabs)
    _end(night.round(tabs))

    vera = night.person("Vera")
    assert clubs.join(vera, club) is None
    (tab,) = real_dice(night, "real dice, added to a season", "Vera", [24, 11, 16, 0, 9, 8])
    send(tab, "EndGame")
    links = vera.get(f"{club}/add/").html.values("href")
    post(vera, next(it for it in links if tab.code in it), seat_1=_person_id(night, "Vera"))

    post(night.person("Quentin"), f"{club}/leave")
    post(annika, f"{club}/members/{_person_id(night, 'Rosa')}/remove")
    post(annika, f"{club}/settings/approval", required="on")
    when = datetime.now(UTC) + timedelta(days=7)
    post(annika, f"{club}/settings/next-night", when=f"{when:%Y-%m-%d}T19:30", offset=-60)
    owls = post(annika, f"{club}/settings/link")
    clubs.join(night.person("Sunita"), owls)

    rude = _club(night, "Rude Rollers", "Boris Petra")
    doomed = _club(night, "Worse Rollers", "Rosa Quentin")
    for reported, action, fields in (
        (doomed, "remove_club", {}),
        (rude, "rename_club", {"name": "Dice club"}),
        (owls, None, {}),
    ):
        post(night.person("Ulrike"), f"{reported}/report")
        [(report,)] = night.server.sql("SELECT max(id) FROM moderation_report")
        if action:
            night.moderate(f"/admin/moderation/report/{report}/{action}/", **fields)
    post(boris, f"{rude}/members/{_person_id(night, 'Petra')}/hand-over")

    night.notes["clubs"] = {
        owls: {
            "name": "The Night Owls",
            "members": ["Annika", "Boris", "Cyrus", "Petra", "Vera"],
            "outsiders": ["Quentin", "Rosa", "Sunita", "Tobias"],
            "asking": ["Sunita"],
            "next_night": f"{when:%Y-%m-%d}T18:30",
            "seasons": 2,
            "tonight": "club's table, mid-hand",
        },
        rude: {
            "name": "Dice club",
            "members": ["Petra", "Boris"],
            "outsiders": ["Annika"],
            "asking": [],
            "next_night": None,
            "seasons": 1,
            "tonight": "club's party, between rounds",
        },
    }
    night.notes["replaced_club_links"] = {club: owls}
    night.notes["deleted_club"] = doomed


def club_tables(night):
    owls, other = night.notes["clubs"]
    tabs = _tonight(night, "club's table, mid-hand", owls, "Boris Cyrus")
    next_round(tabs)
    next_round(night.round(tabs))
    one_move(tabs)

    tabs = _tonight(night, "club's party, between rounds", other, "Petra Boris", party="on")
    send(tabs[0], "SetOptions", rounds=5)
    send(tabs[0], "Start")
    rounds(night, tabs, 1)
