"""Readers of other languages. Tests look translations up, so a corrected one breaks none."""

from tables.language.current import gettext, speaking
from tests.support.client import Html


def said(language, message, **values):
    """As it reads on a page."""
    with speaking(language):
        return Html(gettext(message).format(**values)).text


def reader(crowd, name, language):
    browser = crowd.person(name)
    browser.cookies["midnight_language"] = language
    return browser


def table(crowd, game="friends", **languages):
    """A tab for each name, in a waiting room that the first of them hosts."""
    host, *guests = (reader(crowd, *each) for each in languages.items())
    first = host.start_table(game)
    return [first, *(guest.join(first.code) for guest in guests)]


def language_of(page):
    (attributes,) = (found for tag, found in page.html.elements if tag == "html")
    return attributes["lang"]
