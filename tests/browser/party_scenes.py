"""A party from its lobby to its podium, on a phone and on the big screen."""

import json
import re
import time
from datetime import UTC, datetime, timedelta
from itertools import product
from random import Random

from tables.rules.seating.state import AVATARS
from tests.browser.assertions import expect
from tests.browser.night_scenes import my_socket
from tests.support.services import eventually

HELD_FOR = 3600
MOODS = ("Bold", "Calm", "Cosy", "Dozy", "Jolly", "Lucky", "Mellow", "Sly", "Swift")


def guest_names(count):
    names = [f"{mood} {animal.title()}" for mood, animal in product(MOODS, AVATARS)]
    return ["Bartholomew Feathers", *Random(1).sample(names, count - 1)]


def play(stage, round_id, seated, random):
    for seat, tab in seated:
        faces = random.choice(["14"] * 7 + ["23"]) + "".join(random.choices("3556", k=4))
        # Written out, because reading a hundred pages for their buttons takes most of the scene.
        stamp = {"round": round_id, "seat": seat}
        stage.server.script(faces)
        assert tab.send({"type": "Roll", **stamp, "step": 0}) is None
        assert tab.send({"type": "Keep", **stamp, "step": 1, "faces": [*map(int, faces)]}) is None


def hold(stage):
    """The scene's clocks run only when it says, however long its pictures take."""
    stage.server.skip(-HELD_FOR)
    stage.held += HELD_FOR


def release(stage, seconds):
    stage.server.skip(stage.held + seconds)
    stage.held = 0


def go_on(stage, seconds, host, told):
    release(stage, seconds)
    eventually(lambda: any(re.search(told, line) for line in host.log))
    hold(stage)


def new_year_in(server, code, seconds):
    """Moves a party's Finish, since no test can move the wall clock."""
    finish = json.dumps({"at": time.time() + seconds, "hour": 0, "minute": 0, "new_year": 2027})
    server.sql(
        "UPDATE tables_table SET snapshot = json_set(snapshot, '$.finish', json(?)),"
        " version = version + 1, due_at = 0 WHERE code = ?",
        finish,
        code,
    )


def on_the_phone(stage, name, at):
    """At one size of party, since a phone shows much the same in any, and checking is slow."""
    if stage.seats == at:
        yield stage.calm(), name


def on_both(stage, name, at):
    yield from on_the_phone(stage, name, at)
    if stage.seats == at:
        yield from stage.television(name)


def party(stage):
    me, random, stage.held = stage.me, Random(3), 0
    stage.code = me.open("Throw a party").rpartition("/")[2]
    stage.names = guest_names(stage.seats - 1)
    browsers = [stage.crowd.person(name) for name in stage.names]
    assert not any(browser.knock(stage.code) for browser in browsers)
    guests = [browser.open(stage.code) for browser in browsers]
    host = my_socket(stage, stage.code)
    seated = list(enumerate([host, *guests], start=1))
    soon = datetime.now(UTC) + timedelta(minutes=25)
    assert host.send({"type": "SetFinish", "time": f"{soon:%H:%M}"}) is None
    yield from on_the_phone(stage, "lobby", at=3)
    yield from stage.television("lobby")

    assert host.send({"type": "SetFinish"}) is None
    assert host.send({"type": "SetOptions", "rounds": 5}) is None
    host.tap("Start")
    hold(stage)
    play(stage, 1, seated[1::2], random)
    for guest in guests[1::4]:
        stage.crowd.roll(guest, "142235")
        stage.server.script("2235")
        guest.tap("Keep", faces=[1, 4])
    me.play(stage.server, "162235/16 4253")
    me.select("4")
    yield from on_the_phone(stage, "hand", at=3)
    yield from stage.television("wall")

    go_on(stage, 45, host, "round 1")
    go_on(stage, 7, host, "Round 2 begins")
    play(stage, 2, seated, random)
    me.sees("After round 2")
    hold(stage)
    yield from on_the_phone(stage, "leaderboard", at=100)
    yield from stage.television("leaderboard")

    go_on(stage, 7, host, "Round 3 begins")
    go_on(stage, 45, host, "round 3")
    go_on(stage, 7, host, "Round 4 begins")
    play(stage, 4, seated, random)
    hold(stage)
    go_on(stage, 7, host, "Round 5 is the last")
    play(stage, 5, seated[2::3], random)
    for _, guest in seated[1::3]:
        stage.crowd.roll(guest, "".join(random.choices("123456", k=6)))
    yield from on_the_phone(stage, "last-round", at=31)
    yield from stage.television("last-round")
    yield from finale(stage, host)


def finale(stage, host):
    new_year_in(stage.server, stage.code, 599)
    go_on(stage, 45, host, "All hands are in")
    stage.me.sees("Counting down to 2027")
    yield from on_both(stage, "countdown", at=31)

    release(stage, 0)
    new_year_in(stage.server, stage.code, 0)
    eventually(lambda: "Happy New Year 2027!" in host.log)
    hold(stage)
    yield from on_both(stage, "greeting", at=31)
    # The table has played some hands with fair dice, and after a tie nobody may be third.
    go_on(stage, 8, host, "third|second|the night")
    yield from on_both(stage, "third", at=31)

    release(stage, 3)
    expect(stage.me.button("Play again")).to_be_visible()
    yield from on_the_phone(stage, "podium", at=31)
    yield from stage.television("podium")


PARTY_SCENES = {party: [3, 31, 100]}
