"""Scenes of one player on several devices."""

from tables.players.cookies import device_id
from tables.rules.seating.attendance import GRACE
from tests.support.devices import claim, new_link, use
from tests.support.services import eventually


def devices(stage):
    me, page = stage.me, stage.page
    me.open("Start a table")
    page.goto("/me/")
    me.tap("Use another device")
    link = me.field("Device link").get_attribute("value")
    yield page, "link"
    laptop = stage.crowd.person("")
    assert use(laptop, link) is None
    me.sees("These are your devices now")
    page.get_by_text("on your home screen?").click()
    yield page, "list"
    yield from stage.sheet("Sign out")
    page.get_by_role("link", name="Recovery key For").click()
    me.tap("Make a recovery key")
    me.sees("Save this key")
    yield page, "recovery-key"
    page.goto("/link")
    me.field("Device code").fill("0000 0000")
    me.tap("Next")
    me.sees("That code is mistyped")
    yield page, "code"
    other = stage.crowd.person("")
    other.post("/name", name="W" * 20)
    page.goto(new_link(other)[0])
    me.sees("would leave behind")
    yield page, "continue"


def go_offline(stage, tabs):
    """Without waiting out their grace period."""
    for tab in tabs:
        tab.close()
        # Its row is deleted in the commit that tells its table.
        theirs = "SELECT id FROM tables_connection WHERE device = ?", device_id(tab.browser.cookies)
        eventually(lambda theirs=theirs: not stage.server.sql(*theirs))
    stage.server.skip(GRACE)


def thats_me(stage):
    me, page, crowd = stage.me, stage.page, stage.crowd
    names = " ".join(name.replace(" ", "-") for name in (*stage.names, me.name))
    host, *others, mine = crowd.table(names)
    for tab in (*others, mine):
        tab.tap("Ready")
    go_offline(stage, [mine])
    page.goto(f"/t/{host.code}")
    me.sees("is offline")
    yield page, "waiting-room"
    stage.server.script("1" + " 6" * len(stage.names))
    host.tap("Start")
    crowd.roll(host, "145556")
    go_offline(stage, others)
    me.sees("are offline" if others else "Watching")
    yield stage.calm(), "round"
    me.tap("That's me")
    if others:
        yield page, "which"
        me.tap(f"That's me: {mine.browser.name}")
    me.sees("to confirm that you are")
    yield page, "waiting"
    host.tap("AnswerClaim", granted=True)
    me.sees("from another device")
    go_offline(stage, [host])
    visitor = crowd.person("W" * 20).open(host.code)
    visitor.until(lambda: f"/t/{host.code}/claim/1" in visitor.html.values("hx-post"))
    claim(visitor, seat=1)
    me.sees("says they are")
    yield stage.calm(), "deciding"


DEVICE_SCENES = {devices: [12], thats_me: [2, 12]}
