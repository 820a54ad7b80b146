"""No screen has English left on it, and each still fits once it is translated."""

from functools import partial
from itertools import cycle
from urllib.parse import urlsplit

import pytest

from midnight import catalogues
from tests.browser.scenes import EACH_SCENE, Stage
from tests.browser.screens import misfits, translated_twin
from tests.support import pseudo_language
from tests.support.crowd import Crowd
from tests.support.depth import EXHAUSTIVE
from tests.support.server import Server

# The longest words, a script without spaces, and one that runs from right to left.
HARDEST = ["de", "ja", "ar"]
# The texts, seen or spoken, with a Latin word that is neither a name nor a code on that page.
ENGLISH = r"""(known) => {
    const code = /\b[A-Z0-9]{3} [A-Z0-9]{3}\b/g;
    const wordsOf = (text) => text.replace(code, "").match(/[A-Za-z]{2,}/g) ?? [];
    const names = [...document.querySelectorAll("[translate=no]")];
    const allowed = wordsOf([...known, ...names.map((it) => [it.value, it.textContent])].join());
    const attributes = ["aria-label", "aria-description", "title", "placeholder", "alt"];
    const texts = [document.title], nodes = document.createTreeWalker(document.body);
    while (nodes.nextNode()) {
        const node = nodes.currentNode;
        if (node instanceof Element) {
            texts.push(...attributes.map((name) => node.getAttribute(name) ?? ""));
            for (const side of ["::before", "::after"])
                texts.push(...getComputedStyle(node, side).content.match(/(?<!url\()".*?"/g) ?? []);
        } else if (!node.parentElement.closest("script, noscript, .welcome")) texts.push(node.data);
    }
    return texts.filter((text) => wordsOf(text).some((word) => !allowed.includes(word)));
}"""
BRANDS = ["Midnight", "Linux", "Chrome"]


@pytest.fixture(scope="module")
def running_server(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    pseudo_language.write(data / "locale")
    settings = "tests.support.pseudo_settings"
    with Server(data, IGNORE_STALLS="1", DJANGO_SETTINGS_MODULE=settings) as server:
        yield server


def faults(stage, page, languages):
    if urlsplit(page.url).path.startswith("/admin/"):
        return
    for text in page.evaluate(ENGLISH, BRANDS + stage.proper_names):
        yield f"English is left in: {pseudo_language.plain(text).strip()}"
    for language in languages:
        with translated_twin(page, language) as twin:
            yield from (f"in {language}, {misfit}" for misfit in misfits(twin))


@pytest.mark.parametrize(("scene", "seats"), EACH_SCENE.values(), ids=EACH_SCENE)
def test_every_screen_is_translated_and_still_fits(server, person, scene, seats):
    """Screens take turns at the hardest languages. An exhaustive run has each in all seven."""
    turns = cycle([catalogues.languages()] if EXHAUSTIVE else [[each] for each in HARDEST])
    with Crowd(server) as crowd:
        stage = Stage(server, crowd, partial(person, locale=pseudo_language.CODE), seats)
        found = [
            f"{name}: {fault}"
            for page, name in stage.walk(scene)
            for fault in faults(stage, page, next(turns))
        ]
    assert not found, "\n".join(found)
