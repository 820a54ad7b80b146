"""The names that the site itself gives. They are stored in English, and translated when shown."""

import re

from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import per_language, pgettext
from tables.rules.seating.state import DEALER_NAME, FORGOTTEN, NUMBERED, Who
from tables.rules.values import Translatable

_NUMBERED = re.compile(NUMBERED.format(number="([0-9]+)"))
# The parts of a device's label that are not brand names.
UNKNOWN_BROWSER, IN_AN_APP = Translatable("A browser"), Translatable("In an app")


def name(who: Who) -> str:
    if who.bot or who.name in (FORGOTTEN, DEALER_NAME):
        return _(who.name)
    if numbered := _NUMBERED.fullmatch(who.name):
        return _(NUMBERED).format(number=numbered[1])
    return who.name


def bare_label(who: Who) -> str:
    """The name, with its number if it has a namesake. It is for a cell or a <bdi> of its own."""
    return who.but(name=name(who)).label


def label(who: Who) -> str:
    """For plain text that has other words in it."""
    return formats.isolated(bare_label(who))


def device(stored: str) -> str:
    parts = (stored or UNKNOWN_BROWSER).split(" · ")
    return " · ".join(_(part) if part in (UNKNOWN_BROWSER, IN_AN_APP) else part for part in parts)


@per_language()
def colours() -> dict[str, str]:
    return {
        "ivory": pgettext("colour of dice", "Ivory"),
        "sky": pgettext("colour of dice", "Sky"),
        "amber": pgettext("colour of dice", "Amber"),
        "plum": pgettext("colour of dice", "Plum"),
        "rose": pgettext("colour of dice", "Rose"),
        "mint": pgettext("colour of dice", "Mint"),
        "ruby": pgettext("colour of dice", "Ruby"),
        "cobalt": pgettext("colour of dice", "Cobalt"),
        "lemon": pgettext("colour of dice", "Lemon"),
        "onyx": pgettext("colour of dice", "Onyx"),
        "coral": pgettext("colour of dice", "Coral"),
        "lime": pgettext("colour of dice", "Lime"),
    }


@per_language()
def avatars() -> dict[str, str]:
    return {
        "otter": pgettext("animal", "Otter"),
        "bear": pgettext("animal", "Bear"),
        "cat": pgettext("animal", "Cat"),
        "owl": pgettext("animal", "Owl"),
        "frog": pgettext("animal", "Frog"),
        "raven": pgettext("animal", "Raven"),
        "hare": pgettext("animal", "Hare"),
        "fox": pgettext("animal", "Fox"),
        "bat": pgettext("animal", "Bat"),
        "moth": pgettext("animal", "Moth"),
        "wolf": pgettext("animal", "Wolf"),
        "panda": pgettext("animal", "Panda"),
    }


@per_language()
def strengths() -> dict[str, str]:
    return {
        "casual": pgettext("strength of a bot", "Casual"),
        "sharp": pgettext("strength of a bot", "Sharp"),
        "perfect": pgettext("strength of a bot", "Perfect"),
    }


def generated(mood: int, avatar: str) -> str:
    """A name for someone who has not given one. Once they use it, it is theirs like any other."""
    # Translators: Friendly words, with spaces between them, each of which must go with every
    # animal. Give at least 24. With its animal, a name can have 20 characters at most.
    moods = _(
        "Bold Brave Breezy Calm Clever Cosy Dapper Daring Golden Happy Jolly Lucky Merry Nimble "
        "Plucky Quiet Silver Sleepy Sly Starry Sunny Swift Velvet Witty Artful Bright Cheeky "
        "Cheery Deft Dreamy Dusky Eager Fancy Gentle Hearty Kind Lively Mighty Misty Moonlit "
        "Peppy Perky Proud Shy Snug Spry Wise Zesty"
    ).split()
    # Translators: A generated name, such as "Bold Otter".
    return _("{mood} {animal}").format(mood=moods[mood % len(moods)], animal=avatars()[avatar])
