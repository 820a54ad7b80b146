"""What holds for a big screen in an old Chromium, and how a remote gets there."""

from tests.browser.assertions import expect
from tests.browser.screens import TELEVISIONS, UNFIT_FOR_A_TELEVISION

STAGE = {"width": 1280, "height": 720}
# In pixels. Two engines round the widths of letters differently.
TOLERANCE = 6
PARTS = (
    "h1, h2, section, ol, button, .felt, .seat, .face, .roll, .tray, .clock, .pot, .beat, .qr,"
    " .plot, .person"
)
BOXES = """(parts) => [...document.querySelectorAll(parts)]
    .filter((part) => !part.closest(".unseen, .cues"))
    .map((part) => [part, part.getBoundingClientRect()])
    .map(([part, {left, top, right, bottom}]) => [
        `${part.tagName}.${part.classList[0]}`, [left, top, right, bottom].map(Math.round),
    ])"""
WAY_TO_A_KEY = """(label) => {
    const key = [...document.querySelectorAll("button")].find((each) => each.textContent === label);
    const from = document.activeElement;
    if (key === from) return "Enter";
    return key.offsetTop === from.offsetTop ? "ArrowRight" : "ArrowDown";
}"""
MOST_PRESSES = 12


def press_by_remote(page, press, *labels):
    """Reaches each key with the arrows, and presses OK."""
    for label in labels:
        for _ in range(MOST_PRESSES):
            press(key := page.evaluate(WAY_TO_A_KEY, label))
            if key == "Enter":
                break
        else:
            raise AssertionError(f"The arrows never reach {label}")


def open_by_remote(television, code):
    television.goto("/tv/")
    television.until("() => document.activeElement.matches('button')")
    press_by_remote(television, television.press, *code, "Show the table")
    television.until("(code) => location.pathname === `/t/${code}/tv`", code)
    television.settle()


def disagreements(television, today):
    """The main parts that do not lie where they do on this page of today's Chromium."""
    today.set_viewport_size(STAGE)
    expect(today.locator(".moment, .recap.awaited")).to_have_count(0)
    today.evaluate("new Promise(requestAnimationFrame)")
    old, new = television.evaluate(BOXES, PARTS), today.evaluate(BOXES, PARTS)
    assert [name for name, _ in old] == [name for name, _ in new]
    return [
        f"{name} is at {box}, and not at {expected}"
        for (name, box), (_, expected) in zip(old, new, strict=True)
        if any(abs(one - other) > TOLERANCE for one, other in zip(box, expected, strict=True))
    ]


def check(television, today, *words):
    """Both show these words, and the television has no warning, and looks as `today` does."""
    for text in words:
        television.sees(text)
        expect(today.locator("#layout")).to_contain_text(text)
    television.settle()
    assert not television.evaluate("() => Boolean(document.querySelector('.page-notice'))")
    for size in [*TELEVISIONS, STAGE]:
        television.set_viewport_size(size)
        assert television.evaluate(UNFIT_FOR_A_TELEVISION) == [], size
    assert not (found := disagreements(television, today)), found
