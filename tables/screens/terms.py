"""A game's terms, such as "Ante 10". A club's season stores them in English."""

import re
from collections.abc import Callable

from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import ngettext
from tables.rules.seating.state import Seating

SEPARATOR = " · "


def ante(chips: int) -> str:
    return _("Ante {chips}").format(chips=chips)


def race_to(points: int) -> str:
    return _("Race to {points}").format(points=points)


def qualifiers(variant: str) -> str:
    # Translators: {variant} is the two faces that a hand needs, such as 1-4.
    return _("Qualifiers {variant}").format(variant=formats.left_to_right(variant))


def pays_double(hand: str) -> str:
    # Translators: {hand} is the name of the perfect hand, such as 1·4·24.
    return _("{hand} pays double").format(hand=formats.left_to_right(hand))


def rounds(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count).format(count=formats.number(count))


def seconds_each(count: int) -> str:
    # Translators: How long each round of a party lasts.
    return ngettext("{count} second each", "{count} seconds each", count).format(count=count)


def seats_taken(seating: Seating) -> str:
    text = ngettext("{taken} of {count} seat", "{taken} of {count} seats", seating.size)
    return text.format(taken=seating.taken, count=seating.size)


# By how it is stored. A term with no figure in it is its own entry in the catalogues.
_STORED: dict[str, Callable[[str], str]] = {
    r"Ante (\d+)": lambda figure: ante(int(figure)),
    r"Race to (\d+)": lambda figure: race_to(int(figure)),
    r"Qualifiers (.+)": qualifiers,
    r"(.+) pays double": pays_double,
    r"(\d+) rounds": lambda figure: rounds(int(figure)),
    r"(\d+) seconds each": lambda figure: seconds_each(int(figure)),
}


def translated(stored: str) -> str:
    return SEPARATOR.join(map(_translated, filter(None, stored.split(SEPARATOR))))


def _translated(term: str) -> str:
    for pattern, say in _STORED.items():
        if found := re.fullmatch(pattern, term):
            return say(found[1])
    return _(term)
