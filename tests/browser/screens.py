"""What holds for every screen: it fits, and everyone can use it."""

import json
from contextlib import contextmanager
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe

from tests.browser.assertions import expect
from tests.browser.players import LAPTOP, ON_ITS_SIDE, PHONE, SHORT_PHONE, SMALLEST, TELEVISION
from tests.support.depth import sampled

MISFITS = """() => {
    const page = document.documentElement, misfits = [];
    const isTable = document.getElementById("table") !== null;
    const scrolls = (part) => part && part !== document.body &&
        (getComputedStyle(part).overflowY === "auto" || scrolls(part.parentElement));
    if (page.scrollWidth > innerWidth) misfits.push("the page scrolls sideways");
    if (isTable && page.scrollHeight > innerHeight + 1) misfits.push("the page scrolls");
    for (const sheet of document.querySelectorAll("dialog[open]"))
        if (sheet.scrollWidth > sheet.clientWidth) misfits.push(`${sheet.id} scrolls sideways`);
    for (const card of document.querySelectorAll(".card, .ticket, .idle"))
        if (card.scrollWidth > card.clientWidth) misfits.push(`${card.className} spills over`);
    const boxes = (parts) =>
        [...document.querySelectorAll(parts)].map((part) => part.getBoundingClientRect());
    const overlap = (one, other) =>
        Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
        Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
    for (const [over, under] of [[".offers .btn", ".room"], [".of-a-bot", ".pot, .beat"]])
        if (boxes(over).some((one) => boxes(under).some((other) => overlap(one, other))))
            misfits.push(`${over} covers ${under}`);
    for (const list of document.querySelectorAll(".field select"))
        if (getComputedStyle(list).appearance !== "none")
            misfits.push(`WebKit would paint ${list.name} over its label`);
    for (const part of document.querySelectorAll(":is(button, .seat, .tray, .pot, .beat)")) {
        if (!part.checkVisibility({visibilityProperty: true})) continue;
        const box = part.getBoundingClientRect(), name = part.ariaLabel ?? part.textContent.trim();
        if (box.left < 0 || box.right > innerWidth + 1)
            misfits.push(`${name} is off the side`);
        if (isTable && !scrolls(part) && (box.top < -1 || box.bottom > innerHeight + 1))
            misfits.push(`${name} is off the top or bottom`);
        if (part.matches("button") && Math.min(part.offsetWidth, part.offsetHeight) < 44)
            misfits.push(`${name} is too small to tap`);
    }
    for (const field of document.querySelectorAll("input:not([type]), select, textarea"))
        if (field.checkVisibility() && parseFloat(getComputedStyle(field).fontSize) < 16)
            misfits.push(`iOS would zoom in on ${field.name}, whose type is under 16px`);
    return misfits;
}"""
# Our own words that are cut off, or run out of their button or label. A name may be cut short.
OVERRUNS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    const holds = (part) => part.matches("button, .btn, .tag, .tabs a, .your-turn, th, td, body") ||
        getComputedStyle(part).overflowX !== "visible";
    while (texts.nextNode()) {
        const text = texts.currentNode, range = new Range();
        let box = text.parentElement;
        if (!text.data.trim() || box.closest("[translate=no], .unseen, .chip, svg")) continue;
        if (!box.checkVisibility({visibilityProperty: true, opacityProperty: true})) continue;
        while (!holds(box)) box = box.parentElement;
        const {left, right, width} = box.getBoundingClientRect();
        const mayOverrun = width < 3 || getComputedStyle(box).overflowX === "auto" ||
            (getComputedStyle(box).textOverflow === "ellipsis" && box.querySelector("bdi"));
        range.selectNodeContents(text);
        const lines = mayOverrun ? [] : [...range.getClientRects()];
        if (lines.some((line) => line.left < left - 2 || line.right > right + 2))
            found.push(`"${text.data.trim()}" runs out of ${box.localName}.${box.className}`);
    }
    return found;
}"""
# It runs in Chromium 68 too.
UNFIT_FOR_A_TELEVISION = """() => {
    const faults = [], [across, down] = [innerWidth * 0.05 - 1, innerHeight * 0.05 - 1];
    function check(name, part, {left, top, right, bottom}) {
        if (getComputedStyle(part).visibility !== "visible") return;
        for (let outer = part; outer !== document.body; outer = outer.parentElement) {
            if (getComputedStyle(outer).overflow === "visible") continue;
            const clip = outer.getBoundingClientRect();
            [left, right] = [Math.max(left, clip.left), Math.min(right, clip.right)];
            [top, bottom] = [Math.max(top, clip.top), Math.min(bottom, clip.bottom)];
        }
        // What is only for screen readers is clipped to a dot.
        if (right - left < 3 || bottom - top < 3) return;
        const isNearASide = Math.min(left, innerWidth - right) < across;
        if (isNearASide || Math.min(top, innerHeight - bottom) < down)
            faults.push(`${name} is within 5% of an edge`);
    }
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, range = new Range();
        range.selectNodeContents(text);
        for (const line of text.data.trim() ? range.getClientRects() : [])
            check(text.data.trim(), text.parentElement, line);
    }
    for (const part of document.querySelectorAll(".qr, input, .die"))
        check(part.outerHTML.slice(0, 40), part, part.getBoundingClientRect());
    for (const part of document.querySelectorAll("body *")) {
        const {display, rowGap, columnGap} = getComputedStyle(part);
        if (display.endsWith("flex") && (parseFloat(rowGap) || parseFloat(columnGap)))
            faults.push(`${part.outerHTML.slice(0, 40)} has a flex gap, which needs Chromium 84`);
    }
    return faults;
}"""
# Full HD, what two kinds of set tell their browser instead, and a 16:10 laptop.
TELEVISIONS = sampled(
    [TELEVISION], [{"width": 1280, "height": 720}, {"width": 960, "height": 540}, LAPTOP]
)
# A laptop at 400%. Then at 300% and 500%, and a phone at 200%.
ZOOMED_IN = sampled([(320, 170)], [(427, 230), (256, 140), (195, 380)])
FOR_AXE = sampled([SHORT_PHONE, TELEVISION], [LAPTOP])
OUT_OF_REACH = """() => {
    const front = document.elementFromPoint(0, 0)?.closest("dialog") ?? document.body;
    const isReached = (part) => ["center", "start", "end"].some((block) => {
        part.scrollIntoView({block, inline: "center"});
        const {x, y, width, height} = part.getClientRects()[0];
        const hit = document.elementFromPoint(x + width / 2, y + height / 2);
        // A pause is meant to lie over the dice.
        if (part.matches(".die") && hit?.closest(".paused")) return true;
        return part.contains(hit) || hit?.closest("label")?.contains(part);
    });
    // A skip link is for the keyboard, and shows only while it has the focus.
    const isReachedByTab = (part) => {
        if (!part.matches(".skip-to-content-link")) return false;
        part.focus();
        const reached = isReached(part);
        part.blur();
        return reached;
    };
    const lost = [...front.querySelectorAll("a[href], button:enabled, input, select")]
        .filter((part) => part.checkVisibility({visibilityProperty: true}))
        .filter((part) => !isReached(part) && !isReachedByTab(part));
    for (const part of document.querySelectorAll("*")) part.scrollTo(0, 0);
    return lost.map((part) => part.ariaLabel ?? (part.textContent.trim() || part.name));
}"""
TRANSLATABLE = """(words) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) {
        const {data, parentElement: part} = texts.currentNode;
        const isMarked = part.closest("[translate]")?.getAttribute("translate") === "no";
        if (!isMarked && new RegExp(words).test(data)) found.push(data.trim());
    }
    return found;
}"""


def is_big_screen(page):
    return urlsplit(page.url).path.endswith("/tv")


def is_for_a_television(page):
    """A big screen, or the page that asks for its code, which phones open too."""
    return is_big_screen(page) or urlsplit(page.url).path == "/tv/"


def each_size(page):
    """Puts the page at each size that it is made for, and leaves it at the last."""
    phones = [SMALLEST, SHORT_PHONE, ON_ITS_SIDE, LAPTOP, PHONE]
    for size in [TELEVISION] if is_big_screen(page) else phones:
        page.set_viewport_size(size)
        page.evaluate("new Promise(requestAnimationFrame)")
        yield size


def television_faults(page):
    found = []
    for size in TELEVISIONS if is_for_a_television(page) else []:
        page.set_viewport_size(size)
        page.evaluate("new Promise(requestAnimationFrame)")
        where = "at {width}x{height}".format(**size)
        found += [f"{fault} {where}" for fault in page.evaluate(UNFIT_FOR_A_TELEVISION)]
    return found


def faults(page):
    found = television_faults(page)
    for size in each_size(page):
        where = "at {width}x{height}".format(**size)
        found += [f"{misfit} {where}" for misfit in page.evaluate(MISFITS)]
        if size in FOR_AXE:
            found += [f"{violation} {where}" for violation in violations(page)]
    return found


def out_of_reach(page):
    """The controls that no scrolling brings under a finger, when the page is zoomed far in."""
    found = []
    # The guard against a double tap lies where the last tap fell, for a third of a second.
    expect(page.locator(".tap-shield")).to_have_count(0)
    for width, height in [] if is_big_screen(page) else ZOOMED_IN:
        page.set_viewport_size({"width": width, "height": height})
        lost = page.evaluate(OUT_OF_REACH)
        found += [f"{name} is out of reach at {width}x{height}" for name in lost]
    return found


def translatable(page, names):
    """The texts in which a translating browser would change one of these names."""
    if "/admin/" in page.url:
        return []
    words = rf"\b({'|'.join(names)})\b"
    return [f"a translator would change: {text}" for text in page.evaluate(TRANSLATABLE, words)]


def violations(page):
    # Axe runs its script before every check, and the library is needed only once a page.
    axe = Axe("null") if page.evaluate("'axe' in window") else Axe()
    # Preloading makes axe inline our style sheets, which the security policy forbids.
    results = axe.run(page, options={"resultTypes": ["violations"], "preload": False})
    return [
        f"{violation['id']}: {node['html'][:120]}"
        for violation in results.response["violations"]
        for node in violation["nodes"]
    ]


def check(player):
    was = player.page.viewport_size
    assert faults(player.page) == []
    player.page.set_viewport_size(was)


def misfits(page):
    """Where there is least room for words."""
    found = television_faults(page)
    page.set_viewport_size(TELEVISION if is_big_screen(page) else SMALLEST)
    page.evaluate("new Promise(requestAnimationFrame)")
    return found + page.evaluate(MISFITS) + page.evaluate(OVERRUNS)


@contextmanager
def translated_twin(page, language):
    """The same address and the same open sheets, in another tab and another language."""
    address, twin = urlsplit(page.url), page.context.new_page()
    sheets = page.evaluate("[...document.querySelectorAll('dialog[open]')].map(({id}) => id)")
    twin.goto(address._replace(query=f"{address.query}&lang={language}").geturl())
    expect(twin.locator(".awaited")).to_have_count(0)
    twin.evaluate(f"{json.dumps(sheets)}.forEach((id) => document.getElementById(id)?.showModal())")
    yield twin
    twin.close()
