"""A language that reads exactly as English does, so that scenes can be played in it.

It has a zero-width space between letters, which Playwright ignores. It borrows Greek's numbers and
dates. So two Latin letters side by side on a page have come from no catalogue.
"""

import re

from babel.messages import Catalog

from midnight import catalogues

CODE = "el"
_PLACEHOLDER_OR_TAG = re.compile(r"(\{[^}]*\}|%\(\w+\)[sd]|<[^>]*>|&\w+;)")


def disguised(english):
    parts = _PLACEHOLDER_OR_TAG.split(english)
    parts[::2] = [re.sub("(?<=[A-Za-z])(?=[A-Za-z])", "\u200b", words) for words in parts[::2]]
    return "".join(parts)


def plain(text):
    return text.replace("\u200b", "")


def write(folder):
    catalogue = Catalog(CODE, fuzzy=False)
    for message in catalogues.template():
        if message.id:
            forms = tuple(map(disguised, message.id)) if message.pluralizable else None
            catalogue.add(message.id, forms or disguised(message.id), context=message.context)
    # A name cannot hold invisible characters.
    catalogue["{mood} {animal}"].string = "Ψευδώνυμο"
    for path, content in catalogues.files(catalogue, catalogues.path_of(CODE, folder)).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
