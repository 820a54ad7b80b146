"""A party from its lobby to its podium, on a phone and on the big screen."""

from datetime import UTC, datetime, timedelta
from itertools import product
from random import Random

from tables.rules.seating.state import AVATARS
from tests.browser.assertions import expect
from tests.browser.night_scenes import my_socket
from tests.support.services import eventually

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


def skip(stage, seconds, until):
    """The scene's clocks run only when it says, however long its pictures take."""
    stage.server.skip(seconds)
    eventually(until)


def on_the_phone(stage, name, at):
    """At one size of party, since a phone shows much the same in any, and checking is slow."""
    if stage.seats == at:
        yield stage.calm(), name


def party(stage):
    me, random = stage.me, Random(3)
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
    host.tap("Start")
    stage.server.skip(-3600)
    play(stage, 1, seated[1::2], random)
    for guest in guests[1::4]:
        stage.crowd.roll(guest, "142235")
        stage.server.script("2235")
        guest.tap("Keep", faces=[1, 4])
    me.play(stage.server, "162235/16 4253")
    me.select("4")
    yield from on_the_phone(stage, "hand", at=3)
    yield from stage.television("wall")

    stage.server.skip(3600)
    skip(stage, 45, lambda: "After round 1" in host.html.text)
    skip(stage, 7, lambda: "Round 2 of" in host.html.text)
    stage.server.skip(-3600)
    play(stage, 2, seated, random)
    me.sees("After round 2")
    stage.server.skip(-3600)
    yield from on_the_phone(stage, "leaderboard", at=100)
    yield from stage.television("leaderboard")

    host.tap("EndGame")
    expect(me.button("Play again")).to_be_visible()
    stage.server.skip(7200)
    yield from on_the_phone(stage, "podium", at=31)
    yield from stage.television("podium")


PARTY_SCENES = {party: [3, 31, 100]}
