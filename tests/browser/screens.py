"""What holds for every screen: it fits, and everyone can use it."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.players import LAPTOP, SHORT_PHONE, SMALLEST

MISFITS = """mayScroll => {
    const page = document.documentElement, misfits = [];
    if (page.scrollWidth > innerWidth) misfits.push("the page scrolls sideways");
    if (!mayScroll && page.scrollHeight > innerHeight) misfits.push("the page scrolls");
    for (const part of document.querySelectorAll("main :is(button, .seat, .tray, .pot, .beat)")) {
        if (!part.checkVisibility({visibilityProperty: true})) continue;
        const box = part.getBoundingClientRect(), name = part.ariaLabel ?? part.textContent.trim();
        if (!part.matches(".kick") && (box.left < 0 || box.right > innerWidth + 1))
            misfits.push(`${name} is off the side`);
        if (!mayScroll && box.bottom > innerHeight) misfits.push(`${name} is off the bottom`);
        if (part.matches("button") && Math.min(part.offsetWidth, part.offsetHeight) < 44)
            misfits.push(`${name} is too small to tap`);
    }
    return misfits;
}"""


def check(player, *, may_scroll=False):
    page, was = player.page, player.page.viewport_size
    for size in SMALLEST, SHORT_PHONE, LAPTOP:
        page.set_viewport_size(size)
        assert page.evaluate(MISFITS, may_scroll or size is SMALLEST) == [], size
        if size is not SMALLEST:
            # Preloading makes axe inline our style sheets, which the security policy forbids.
            results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
            assert results.violations_count == 0, results.generate_report()
    page.set_viewport_size(was)
