"""What holds for every screen: it fits, and everyone can use it."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.players import LAPTOP, ON_ITS_SIDE, PHONE, SHORT_PHONE, SMALLEST, TELEVISION

MISFITS = """() => {
    const page = document.documentElement, misfits = [];
    const isTable = document.getElementById("table") !== null;
    const scrolls = (part) => part && part !== document.body &&
        (getComputedStyle(part).overflowY === "auto" || scrolls(part.parentElement));
    if (page.scrollWidth > innerWidth) misfits.push("the page scrolls sideways");
    if (isTable && page.scrollHeight > innerHeight + 1) misfits.push("the page scrolls");
    for (const sheet of document.querySelectorAll(":popover-open, dialog[open]"))
        if (sheet.scrollWidth > sheet.clientWidth) misfits.push(`${sheet.id} scrolls sideways`);
    for (const part of document.querySelectorAll(":is(button, .seat, .tray, .pot, .beat)")) {
        if (!part.checkVisibility({visibilityProperty: true})) continue;
        const box = part.getBoundingClientRect(), name = part.ariaLabel ?? part.textContent.trim();
        if (!part.matches(".kick") && (box.left < 0 || box.right > innerWidth + 1))
            misfits.push(`${name} is off the side`);
        if (isTable && !scrolls(part) && (box.top < -1 || box.bottom > innerHeight + 1))
            misfits.push(`${name} is off the top or bottom`);
        if (part.matches("button") && Math.min(part.offsetWidth, part.offsetHeight) < 44)
            misfits.push(`${name} is too small to tap`);
    }
    return misfits;
}"""


def each_size(page):
    """Puts the page at each size that it is made for, and leaves it at the last."""
    phones = [SMALLEST, SHORT_PHONE, ON_ITS_SIDE, LAPTOP, PHONE]
    for size in [TELEVISION] if page.url.endswith("/tv") else phones:
        page.set_viewport_size(size)
        page.evaluate("new Promise(requestAnimationFrame)")
        yield size


def faults(page):
    found = []
    for size in each_size(page):
        where = "at {width}x{height}".format(**size)
        found += [f"{misfit} {where}" for misfit in page.evaluate(MISFITS)]
        if size in (SHORT_PHONE, LAPTOP, TELEVISION):
            found += [f"{violation} {where}" for violation in violations(page)]
    return found


def violations(page):
    # Preloading makes axe inline our style sheets, which the security policy forbids.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    return [
        f"{violation['id']}: {node['html'][:120]}"
        for violation in results.response["violations"]
        for node in violation["nodes"]
    ]


def check(player):
    was = player.page.viewport_size
    assert faults(player.page) == []
    player.page.set_viewport_size(was)
