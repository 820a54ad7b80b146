"""A walk through every screen of every mode, for the screenshots and for axe.

One player has a real browser, and the others are sockets. Each scene yields a page and a name.
"""

from tests.browser.assertions import expect
from tests.browser.club_scenes import CLUB_SCENES
from tests.browser.coach_scenes import COACH_SCENES
from tests.browser.dealer_scenes import DEALER_SCENES
from tests.browser.device_scenes import DEVICE_SCENES
from tests.browser.house_scenes import HOUSE_SCENES
from tests.browser.moderators import moderation
from tests.browser.night_scenes import NIGHT_SCENES
from tests.browser.party_scenes import PARTY_SCENES, party
from tests.browser.puzzle_scenes import PUZZLE_SCENES
from tests.browser.seat_scenes import SEAT_SCENES
from tests.support.depth import sampled

SHORT_NAMES = ("Ann", "Bob")
LONG_NAMES = tuple(
    f"{name} Featherstonehaugh"[:20]
    for name in (
        *("Alexandra", "Bartholomew", "Constance", "Dominique", "Emmanuelle", "Ferdinand"),
        *("Gwendolyn", "Hermione", "Isabella", "Jeremiah", "Katharina", "Wilhelmina"),
    )
)


class Stage:
    def __init__(self, server, crowd, make_player, seats):
        self.server, self.crowd, self.seats = server, crowd, seats
        mine, *self.names = SHORT_NAMES[:seats] if seats <= 2 else LONG_NAMES[:seats]
        self.me = make_player(mine)
        self.page = self.me.page
        server.script("")

    @property
    def proper_names(self):
        """Of the players, and the table's code as it is shown."""
        code = getattr(self, "code", "")
        return [self.me.name, *self.names, *([f"{code[:3]} ?{code[3:]}"] if code else [])]

    def walk(self, scene):
        """Gives each screen of the scene, and stops the table's clocks while it is looked at."""
        for page, name in scene(self):
            with self.server.time_stopped():
                yield page, name

    def gather(self, button):
        self.code = self.me.open(button).rpartition("/")[2]
        self.guests = [self.crowd.person(name).join(self.code) for name in self.names]
        expect(self.me.players).to_have_count(len(self.guests) + 1)

    def start(self, guests=()):
        for guest in guests:
            guest.catch_up().tap("Ready")
        self.server.script("1" + " 6" * len(self.names))
        self.me.tap("Start game")
        expect(self.me.button("Roll 6 dice")).to_be_visible()

    def guests_play(self, *hands):
        """Round the table, each with the next of these rolls, kept whole."""
        for place, guest in enumerate(self.guests):
            self.crowd.roll(guest, hands[place % len(hands)])
            if guest.catch_up().dice:
                guest.tap("Keep", faces=guest.dice)

    def calm(self):
        expect(self.page.locator(".moment")).to_have_count(0)
        return self.page

    def sheet(self, *buttons):
        """Opens a sheet, and shuts it once it has been looked at."""
        for button in buttons:
            self.me.button(button).last.click()
        yield self.calm(), buttons[-1].lower().replace(" ", "-")
        for _ in buttons:
            self.page.keyboard.press("Escape")

    def television(self, name, address=None):
        page = self.me.new_tab()
        page.goto(address or f"/t/{self.code}/tv")
        expect(page.locator(".recap.awaited")).to_have_count(0)
        yield page, f"tv-{name}"
        page.close()

    def own_big_screen(self):
        """The address, with its key, that the menu of a private game offers."""
        return self.page.locator("#menu .address").get_attribute("href")


def pages(stage):
    for name, address in {
        "home": "/",
        "learn": "/learn/",
        "big-screen": "/tv/",
        "big-screen-refusal": "/tv/?code=OOOOOO",
        "find": "/find/",
        "how-to-play": "/how-to-play/",
        "about": "/about/",
    }.items():
        stage.page.goto(address)
        yield stage.page, name
    for name, address in {"unknown-code": "/t/OOOOOO", "not-found": "/nowhere"}.items():
        stage.page.goto(address)
        yield stage.page, name
    stage.me.errors[:] = [error for error in stage.me.errors if "status of 404" not in error]
    stage.page.goto("/")
    yield from stage.sheet("Dice colour")
    yield from stage.sheet("Avatar")
    host, *_ = stage.crowd.table("Bob Cy")
    stage.page.goto("/find/")
    yield stage.page, "found"
    stage.page.goto(f"/t/{host.code}")
    yield stage.page, "door"
    yield from stage.sheet("How to play")
    stage.me.tap("Sit down")
    expect(stage.me.button("Ready")).to_be_visible()
    yield stage.page, "guest"
    yield from stage.sheet("Menu", "Name, face and colour")
    yield from stage.sheet("Menu", "More")


def pot(stage):
    me = stage.me
    stage.gather("Start a table")
    yield stage.page, "waiting-room"
    yield from stage.television("waiting-room")
    yield from stage.sheet("Menu")
    stage.start(stage.guests)
    me.play(stage.server, "123456/14 2356")
    me.select("56")
    yield stage.calm(), "turn"
    yield from stage.television("turn")
    if len(stage.names) > 6:
        yield from stage.sheet("All 12")
    me.tap("Menu")
    me.tap("Pause")
    me.sees("Paused.")
    yield stage.page, "paused"
    me.tap("Resume")
    stage.server.script("45")
    me.tap("Keep 2")
    expect(me.dice).to_have_count(2)
    me.keep("45")
    stage.guests_play("146663", "222333", "145555")
    expect(me.button("Ready")).to_be_visible()
    yield stage.calm(), "result"
    yield from stage.television("result")
    yield from stage.sheet("Check these dice")
    yield from stage.sheet("Change ante")
    stage.guests[0].tap("Propose", ante=25)
    stage.crowd.person("Maximiliana Featherstone"[:20]).knock(stage.code)
    me.sees("proposes an ante")
    yield stage.page, "proposal"
    yield from stage.television("proposal")
    me.tap("Refuse")
    stage.calm()
    me.end_game()
    expect(me.button("Play again")).to_be_visible()
    yield stage.page, "standings"
    yield from stage.television("standings")


def race(stage):
    me = stage.me
    stage.gather("Start a table")
    me.tap("Race")
    me.field("Target").fill("40")
    me.field("Target").press("Enter")
    stage.guests[-1].sees("race to 40")
    yield stage.page, "waiting-room"
    stage.start(stage.guests)
    me.play(stage.server, "145556/145556")
    stage.guests_play("146663", "222333", "142355")
    me.play(stage.server, "145566")
    expect(me.dice).to_have_count(6)
    yield stage.calm(), "turn"
    yield from stage.television("turn")
    yield from stage.sheet("Score sheet")
    yield from stage.sheet("Menu", "Players")
    me.select("145566")
    me.tap("Keep 6")
    expect(me.button("Play again")).to_be_visible()
    yield stage.calm(), "standings"


def one_phone(stage):
    me = stage.me
    me.open("Pass one phone around")
    for number, name in enumerate(stage.names, start=2):
        if number > 2:
            me.tap("Add a player")
        field = stage.page.get_by_role("textbox", name=f"Name of player {number}", exact=True)
        field.fill(name)
        field.press("Enter")
        expect(me.log).to_contain_text(name)
    yield stage.page, "set-up"
    if len(stage.names) == 1:
        yield from stage.sheet("Add a bot")
    stage.start()
    me.play(stage.server, "145556/145556")
    me.sees("Beat 21")
    yield stage.calm(), "hand-over"
    me.play(stage.server, "123466")
    yield stage.page, "turn"
    me.keep("23")
    for _ in stage.names[1:]:
        expect(me.button("Roll 6 dice")).to_be_visible()
        me.play(stage.server, "222222")
        me.sees("Cooked")
        stage.calm()
    expect(me.button("Next round")).to_be_visible()
    yield stage.calm(), "result"
    yield from stage.sheet("Menu", "Players")


def your_data(stage):
    stage.page.goto("/me/")
    yield stage.page, "nothing"
    stage.me.open("Start a table")
    stage.page.goto("/me/")
    yield stage.page, "you"
    yield from stage.sheet("Forget me")
    stage.page.get_by_role("link", name="Your data").click()
    stage.me.sees("What is held")
    yield stage.page, "held"


# Each with the numbers of players to show it with.
SCENES = {pages: [1], pot: [2, 12], race: [2, 12], one_phone: [2, 12]}
SCENES |= NIGHT_SCENES | HOUSE_SCENES | SEAT_SCENES | COACH_SCENES
SCENES |= DEALER_SCENES | {your_data: [12]}
SCENES |= DEVICE_SCENES | CLUB_SCENES | PARTY_SCENES | PUZZLE_SCENES
SCENES |= {moderation: [2, 12]}
# The fullest table is the least likely to fit. A party shows other screens at each of its sizes.
EACH_SCENE = {
    f"{scene.__name__}-{seats}": (scene, seats)
    for scene, sizes in SCENES.items()
    for seats in (sizes if scene is party else sampled(sizes[-1:], sizes[:-1]))
}
