"""Scenes of an open table, a shared phone, and watching without a seat."""

from tests.browser.assertions import expect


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


SEAT_SCENES = {
    open_table: [2],
    shared_phone: [3, 12],
    watching: [3, 12],
    phone_on_a_big_screen: [2],
}
