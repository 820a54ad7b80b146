"""Scenes of an open table, a shared phone, and watching without a seat."""

from tests.browser.assertions import expect
from tests.browser.night_scenes import my_socket
from tests.browser.players import SMALLEST
from tests.support.pseudo_language import plain


def open_table(stage):
    me = stage.me
    stage.server.script("1 6 6 6")
    stage.code = me.open("Play now").rpartition("/")[2]
    expect(me.button("Roll 6 dice")).to_be_visible()
    bob = stage.crowd.person("Bob").join(stage.code)
    expect(me.players).to_have_count(5)
    me.play(stage.server, "146666")
    stage.server.script("222222 222222 222222")
    me.keep("146666")
    me.sees("Next round coming up")
    # Or the next round would begin while this screen is being looked at.
    stage.server.sql("UPDATE tables_table SET due_at = NULL")
    yield stage.calm(), "result"
    bob.leave()
    me.leave()


def shared_phone(stage):
    me = stage.me
    host = stage.crowd.person(stage.names[0]).start_table()
    others = [stage.crowd.person(name).join(host.code) for name in stage.names[2:]]
    me.join(f"/t/{host.code}")
    me.tap("Add someone on this phone")
    me.field("Their name").fill(stage.names[1])
    me.confirm("Add")
    expect(me.players).to_have_count(len(stage.names) + 1)
    yield stage.page, "waiting-room"
    yield from stage.sheet("Add someone on this phone")
    me.tap("Ready")
    for other in others:
        other.tap("Ready")
    host.sees("Everyone is ready")
    stage.server.script("6 " * (1 + len(others)) + "6 1")
    host.tap("Start")
    me.sees("Pass the phone to")
    yield stage.calm(), "hand-over"
    me.play(stage.server, "145556/145556")
    stage.calm()
    yield from stage.sheet("React")


def watching(stage):
    crowd = stage.crowd
    host, *others = crowd.game(" ".join(name.replace(" ", "-") for name in stage.names))
    stage.page.goto(f"/t/{host.code}")
    crowd.roll(host, "145556")
    expect(stage.page.locator(".prompt")).to_contain_text("to keep")
    yield stage.page, "round"
    stage.me.tap("Ask to join")
    host.tap("Keep", faces=host.catch_up().dice)
    for other in others:
        crowd.roll(other, "222222")
    stage.me.sees("takes the pot")
    yield stage.calm(), "asking"
    (dealt,) = crowd.table("Bob", "dealer_table")
    stage.server.script("")
    dealt.tap("Ready")
    stage.page.goto(f"/t/{dealt.code}")
    yield stage.page, "dealer"


def phone_on_a_big_screen(stage):
    me = stage.me
    stage.code = me.open("Pass one phone around").rpartition("/")[2]
    link = stage.own_big_screen()
    yield from stage.sheet("Menu")
    yield from stage.television("private")
    yield from stage.television("set-up", link)
    stage.start()
    me.play(stage.server, "145556")
    yield from stage.television("turn", link)
    me.leave()
    me.field("Your name").wait_for()
    yield from stage.television("closed", link)


def tight_corners(stage):
    """Six in the waiting room, a vote by the widest of names, and quick bots."""
    me = stage.me
    stage.code = me.open("Start a table").rpartition("/")[2]
    wide = stage.crowd.person("W" * 20).join(stage.code)
    twin = my_socket(stage, stage.code)
    for seats in range(3, 7):
        twin.tap("AddBot")
        expect(me.players).to_have_count(seats)
        if seats > 4:
            yield stage.page, f"{seats}-waiting"
    stage.page.set_viewport_size(SMALLEST)
    assert stage.page.locator(".room").evaluate("room => room.scrollHeight <= room.clientHeight")
    wide.tap("Ready")
    stage.server.script("6 1 6 6 6 6 146665 222222 222222 222222 222222")
    me.tap("Start game")
    wide.until(lambda: wide.offers("Roll"))
    wide.tap("Roll")
    wide.tap("Keep", faces=wide.catch_up().dice)
    me.button("Roll 6 dice").wait_for()
    assert stage.page.locator(".news").count() <= 1
    yield stage.page, "notices"
    me.play(stage.server, "222222")
    wide.until(lambda: wide.offers("Propose"))
    wide.tap("Propose", ante=500)
    me.sees("proposes an ante")
    yield stage.calm(), "vote"
    me.tap("Refuse")
    twin.leave()


def late_reader(stage):
    me = stage.me
    (bob,) = stage.crowd.table("Bob")
    me.join(f"/t/{bob.code}")
    me.tap("Ready")
    bob.sees("Everyone is ready")
    stage.server.script("1 6")
    bob.tap("Start")
    stage.crowd.hand(bob, "146665")
    me.play(stage.server, "222222")
    bob.tap("EndGame")
    bob.tap("PlayAgain")
    me.sees("Tap Play again, or you will sit out.")
    yield stage.calm(), "warned"
    assert "you will sit out" in plain(stage.page.evaluate("document.title"))
    me.tap("Menu")
    in_the_menu = "getComputedStyle(document.getElementById('menu'), '::before').content"
    assert "you will sit out" in plain(stage.page.evaluate(in_the_menu))
    yield stage.page, "warned-in-the-menu"


SEAT_SCENES = {
    tight_corners: [2],
    late_reader: [2],
    open_table: [2],
    shared_phone: [3, 12],
    watching: [3, 12],
    phone_on_a_big_screen: [2],
}
