"""The steps by which a browser with no screen becomes another player's device."""

import re

DEAD_LINK = "That link or key has been used, replaced or kept too long."
WRONG_CODE = "That code is mistyped, used or too old."


def fields(page):
    """What the page's forms would send without being filled in."""
    hidden = (found for _, found in page.html.elements if found.get("type") == "hidden")
    return {found["name"]: found["value"] for found in hidden}


def shown_link(page):
    (link,) = page.html.values("data-copy")
    return link


def new_link(browser):
    """The link and its code."""
    page = browser.post("/me/devices/")
    return shown_link(page), re.search(r"Or type this code (\w{4} \w{4})", page.text)[1]


def new_key(browser):
    return shown_link(browser.post("/me/recovery-key/", **fields(browser.get("/me/recovery-key/"))))


def look(browser, secret):
    return browser.post("/link", code=secret)


def use(browser, secret):
    """Gives None if the browser has become the player, or else the words that it is shown."""
    page = look(browser, secret)
    if "Continue as" in page.text:
        page = browser.post("/link", **fields(page))
    return None if page.status == 302 else page.text


def another_device(crowd, browser):
    other = crowd.person(browser.name)
    assert use(other, new_link(browser)[0]) is None
    return other


def sign_out_the_other(browser):
    return browser.post("/me/devices/sign-out", **fields(browser.get("/me/devices/")))


def claim(tab, seat=None):
    """Tap That's me, or send it for any seat. Gives the reason if it is refused."""
    offered = f"/t/{tab.code}/claim/{seat}" if seat else tab.catch_up().html.values("hx-post")[0]
    return tab.browser.post(offered, name=tab.browser.name).text or None
