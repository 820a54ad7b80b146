"""A person with a browser, who finds everything by its role and its name."""

import re

from tests.browser.assertions import expect

PHONE = {"width": 390, "height": 844}
SHORT_PHONE = {"width": 360, "height": 640}
SMALLEST = {"width": 320, "height": 568}
ON_ITS_SIDE = {"width": 844, "height": 390}
LAPTOP = {"width": 1280, "height": 800}
TELEVISION = {"width": 1920, "height": 1080}


def starting(words):
    return re.compile(f"^{re.escape(words)}")


class Player:
    def __init__(self, context, name):
        self.context, self.name, self.errors = context, name, []
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        return page

    def forgive(self, pattern):
        """Drops the console errors that a test has caused on purpose."""
        self.errors[:] = [error for error in self.errors if not re.search(pattern, error)]

    def stop_the_clock(self):
        """The page's own time, after `clock.install()`. Pausing at a time that has passed fails."""
        clock, now = self.page.clock, self.page.evaluate("Math.ceil(Date.now() / 1000)")
        clock.set_fixed_time(now)
        clock.pause_at(now)
        clock.set_system_time(now)

    def button(self, words):
        return self.page.get_by_role("button", name=starting(words))

    def tap(self, words):
        self.button(words).click()

    def from_the_menu(self, *buttons):
        for words in "Menu", *buttons:
            self.tap(words)

    def field(self, name):
        return self.page.get_by_role("textbox", name=name)

    def sees(self, text):
        expect(
            self.page.get_by_role("main").get_by_text(text).locator("visible=true").first
        ).to_be_visible()

    def shows(self, text):
        """As `sees`, for what is in a sheet over the table."""
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    @property
    def players(self):
        return self.page.get_by_role("list", name="Players").get_by_role("listitem")

    def seat(self, name):
        return self.players.filter(has_text=name)

    @property
    def log(self):
        return self.page.get_by_role("log")

    @property
    def dice(self):
        return self.button("Die showing")

    def is_at_a_table(self):
        """Its scripts may not have run yet, and a player would not wait for them."""
        expect(self.page.locator("#table")).to_be_visible()

    def is_connected(self):
        expect(self.page.locator("#table")).to_have_attribute("data-connection", "live")

    def open(self, button):
        """Go by a button of the home screen, and give the address that it led to."""
        self.page.goto("/")
        self.field("Your name").fill(self.name)
        self.tap(button)
        self.is_at_a_table()
        return self.page.url

    def join(self, link, button="Sit down"):
        self.page.goto(link)
        self.field("Your name").fill(self.name)
        self.tap(button)
        expect(self.button(button)).to_be_hidden()

    def confirm(self, button):
        self.page.get_by_role("dialog").get_by_role("button", name=button, exact=True).click()

    def end_game(self):
        self.tap("End game")
        self.confirm("End game")

    def remove(self, button):
        """From the host's list of players. All but a bot's removal has to be confirmed."""
        self.page.get_by_role("button", name=re.compile("^(Players|Host menu)")).click()
        self.tap(button)
        if not button.endswith(" bot"):
            self.confirm(button.split()[0])
            expect(self.button("Cancel")).to_be_hidden()
        self.tap("Close")

    def choose_rules(self, *names):
        self.tap("House rules")
        sheet = self.page.get_by_role("dialog", name="House rules")
        for name in map(starting, names):
            control = sheet.get_by_role("button", name=name)
            control.or_(sheet.get_by_role("switch", name=name)).click()
        self.tap("Done")

    def leave(self):
        self.tap("Leave table")
        self.confirm("Leave")
        # Chromium may never finish closing a context whose page is between two addresses.
        expect(self.page.locator("#table")).to_have_count(0)

    def select(self, faces):
        for face in faces:
            die = self.page.get_by_role("button", name=f"Die showing {face}", pressed=False)
            die.first.click()

    def move(self, words):
        """Tap, and wait for the answer, so that no later step acts on the screen from before."""
        command = self.button(words).get_attribute("data-command")
        self.tap(words)
        expect(self.page.locator(f"[data-command='{command}']")).to_have_count(0)

    def keep(self, faces):
        self.select(faces)
        self.move(f"Keep {len(faces)} ·")

    def play(self, server, hand, first="Roll"):
        """Play "123456/14 2356/56 66/66": each roll, and what is kept of it."""
        steps = [step.partition("/") for step in hand.split()]
        # Until the button shows, an earlier tap may still need the dice that are scripted now.
        self.button(first).wait_for()
        server.script(" ".join(roll for roll, _, _ in steps))
        self.move(first)
        for roll, _, kept in steps:
            if kept in ("top", "bottom"):
                self.move(kept.title())
            elif kept and len(roll) == 1:
                expect(self.dice).to_have_count(0)  # The page keeps a lone die by itself.
            elif kept:
                expect(self.dice).to_have_count(len(roll))
                self.keep(kept)


def start_game(server, host, *guests):
    """Everyone gets ready, and the host wins lows goes."""
    for guest in guests:
        guest.tap("Ready")
    server.script("1" + " 6" * len(guests))
    host.tap("Start game")
    expect(host.button("Roll 6 dice")).to_be_visible()


def gather(host, *guests):
    link = host.open("Start a table")
    for guest in guests:
        guest.join(link)
    return link
