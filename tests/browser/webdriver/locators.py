"""Finding parts of a page, acting on them, and waiting for what is expected of them."""

import re
from pathlib import Path

from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 20
FIND = Path(__file__).with_name("find.js").read_text()
TAKES_TAPS = """part => {
    part.scrollIntoView({block: "nearest", inline: "nearest"});
    const {x, y, width, height} = part.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return !part.disabled && part.contains(hit);
}"""


def pattern(text, exact=False):
    if isinstance(text, re.Pattern):
        return [text.pattern, "i" if text.flags & re.IGNORECASE else ""]
    return [f"^{re.escape(text)}$", ""] if exact else [re.escape(text), "i"]


class Locator:
    def __init__(self, page, *steps):
        self.page, self.steps = page, steps

    def _then(self, *steps):
        return Locator(self.page, *self.steps, *steps)

    def locator(self, css):
        return self._then(["shown"] if css == "visible=true" else ["css", css])

    def get_by_role(self, role, name=None, exact=False, pressed=None):
        named = [["name", pattern(name, exact)]] if name else []
        state = [] if pressed is None else [["matches", f"[aria-pressed={str(pressed).lower()}]"]]
        return self._then(["role", role], *named, *state)

    def get_by_text(self, text, exact=False):
        return self._then(["css", "body *"], ["holds", pattern(text, exact)], ["innermost"])

    def get_by_label(self, text, exact=False):
        return self._then(["css", "input, select, textarea"], ["name", pattern(text, exact)])

    def filter(self, has_text):
        return self._then(["holds", pattern(has_text)])

    def or_(self, other):
        return self._then(["or", other.steps])

    def nth(self, place):
        return self._then(["nth", place])

    first = property(lambda self: self.nth(0))
    last = property(lambda self: self.nth(-1))

    def evaluate_all(self, function):
        script = f"const find = {FIND} return ({function})(find(arguments[0]));"
        return self.page.driver.execute_script(script, self.steps)

    def evaluate(self, function):
        self.until("parts => parts.length === 1")
        return self.evaluate_all(f"([part]) => ({function})(part)")

    def get_attribute(self, name):
        return self.evaluate(f"part => part.getAttribute({name!r})")

    def count(self):
        return self.evaluate_all("parts => parts.length")

    def until(self, function, then=lambda found: found):
        """Tries again while the page is changing under it."""

        def attempt(_):
            found = self.evaluate_all(function)
            return found and [then(found)]

        wait = WebDriverWait(None, PATIENCE, 0.05, ignored_exceptions=[WebDriverException])
        return wait.until(attempt, f"{self.steps} never met {function}")[0]

    def wait_for(self):
        Expectation(self).to_be_visible()

    def click(self):
        ready = f"parts => parts.length === 1 && ({TAKES_TAPS})(parts[0]) && parts[0]"
        self.until(ready, lambda part: part.click())

    check = click

    def fill(self, text):
        self.click()
        self.evaluate("field => field.select()")
        self.page.keyboard.type(text or Keys.BACKSPACE)

    def press(self, key):
        self.evaluate("part => part.focus()")
        self.page.keyboard.press(key)


class Keyboard:
    def __init__(self, page):
        self.page = page

    def type(self, text):
        ActionChains(self.page.driver).send_keys(text).perform()

    def press(self, key):
        self.type(key if len(key) == 1 else getattr(Keys, key.upper()))


class Expectation:
    def __init__(self, locator):
        self.locator = locator

    def _one(self, condition, locator=None):
        (locator or self.locator).until(f"([part, other]) => !!part && !other && {condition}")

    def to_have_count(self, count):
        self.locator.until(f"parts => parts.length === {count}")

    def to_be_visible(self):
        self._one("part.getClientRects().length > 0")

    def to_be_hidden(self):
        self.locator.locator("visible=true").until("parts => parts.length === 0")

    def to_be_enabled(self):
        self._one("!part.disabled")

    def to_be_disabled(self):
        self._one("part.disabled")

    def to_contain_text(self, text):
        self._one("true", self.locator.filter(has_text=text))

    def to_have_attribute(self, name, value):
        self._one(f"part.getAttribute({name!r}) === {value!r}")

    def to_have_value(self, value):
        self._one(f"part.value === {value!r}")
