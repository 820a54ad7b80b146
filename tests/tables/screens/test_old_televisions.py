"""Nothing that a big screen loads is too new for Chromium 68, which no test can run."""

import re

import pytest

from midnight.bundles import bundled
from tables.modes import MODES
from tables.screens import release

IN_A_GRADIENT = r"gradient\(([^()]|\(([^()]|\([^()]*\))*\))*?"
STOP_WITH_TWO_POSITIONS = r"(#\w+|var\([\w-]+\))( -?[\d.]+(%|px|em|deg)?){2}\s*[,)]"
# Each with the first Chromium that has it. A flex gap that two rules make up between them is
# caught in a browser, by tests/browser/screens.py.
STYLES = {
    r"conic-gradient": 69,
    IN_A_GRADIENT + STOP_WITH_TWO_POSITIONS: 72,
    r'content: "[^"]*" /': 77,
    r"\b(?<!-)(min|max|clamp)\(": 79,
    r"overflow-wrap: anywhere": 80,
    r"display: (inline-)?flex;[^}]*\bgap: (?!0;)": 84,
    r":focus-visible": 86,
    r"[\s{;]inset:|(margin|padding|inset|border)-(inline|block)": 87,
    r":is\(|:where\(|:not\([^)]*[ ,>]|[\s{;]aspect-ratio:": 88,
    r"overflow(-[xy])?: clip": 90,
    r"[\s{;](translate|rotate|scale):": 104,
    r":has\(|@container|container(-type)?:|\dcq(w|h|min|max)": 105,
    r"\d[dsl]v[wh]": 108,
    r"color-mix\(": 111,
    r"subgrid": 117,
    r"[\s{;]mask(-\w+)?:": 120,
}
SCRIPTS = {
    r"\.(flat|flatMap|toggleAttribute)\(": 69,
    r"\b(globalThis|queueMicrotask)\b": 71,
    r"\.(fromEntries|matchAll)\(": 73,
    r"\bthis\.#|\d_\d{3}\b": 75,
    r"\?\.(?!\d)|\?\?": 80,
    r"\.aria[A-Z]": 81,
    r"\.getAnimations\(": 84,
    r"\|\|=|&&=|\.replaceAll\(": 85,
    r"\.replaceChildren\(": 86,
    r":is\(|:where\(": 88,
    r"\.(at|hasOwn|findLast|toSorted|toReversed)\(|structuredClone": 92,
}
COMMENT = re.compile(r"/\*.*?\*/|(?<!:)//[^\n]*", re.DOTALL)
# A browser that lacks what these ask for skips all that is in them.
GUARDED = re.compile(r"@(supports|media \(forced-colors)[^{]*\{([^{}]*\{[^{}]*\})*[^{}]*\}")
# Chromium 68 knows these logical properties by their prefixed names.
WITH_A_PREFIX = re.compile(r"-webkit-(margin|padding)-(start|end): ([^;]+);\s*\1-inline-\2: \3;")
BY_THE_VIEWPORT = re.compile(r"@media[^{]*(width|height|orientation|aspect-ratio)")
OF_MODES = sorted(
    {name for mode in MODES.values() for name in mode.big_screen_styles + mode.big_screen_scripts}
)
OF_EVERY_PAGE = ["early.js", "js/every_page.js"]
OF_A_BIG_SCREEN = ["css/tv.css", "js/tv.js"]
OF_THE_KEYPAD = ["css/choose_tv.css", "js/code_keypad.js"]


def source(name):
    return COMMENT.sub("", bundled(name, release.static_files()).decode())


def too_new(text, features):
    return [
        f"{found[0].strip()} needs Chromium {version}"
        for pattern, version in features.items()
        for found in re.finditer(pattern, GUARDED.sub("", WITH_A_PREFIX.sub("", text)))
    ]


@pytest.mark.parametrize("name", OF_EVERY_PAGE + OF_A_BIG_SCREEN + OF_THE_KEYPAD + OF_MODES)
def test_it_uses_nothing_newer_than_chromium_68(name):
    assert too_new(source(name), STYLES if name.endswith(".css") else SCRIPTS) == []


@pytest.mark.parametrize("name", OF_A_BIG_SCREEN + OF_MODES)
def test_a_big_screen_is_laid_out_alike_at_every_size(name):
    assert not BY_THE_VIEWPORT.search(source(name))


def test_the_pages_load_only_what_is_checked_here(crowd):
    (ann,) = crowd.table("Ann")
    mode = MODES["friends"]
    of_the_table = [*OF_A_BIG_SCREEN, *mode.big_screen_styles, *mode.big_screen_scripts]
    for path, files in {"/tv/": OF_THE_KEYPAD, f"/t/{ann.code}/tv": of_the_table}.items():
        loaded = re.findall(r'/static/([\w/-]+)[\w.-]*\.(css|js)"', ann.browser.get(path).source)
        assert set(map(".".join, loaded)) == {*OF_EVERY_PAGE, *files}


def test_the_lists_do_find_what_a_phone_is_free_to_use():
    styles = " ".join(too_new(source("css/midnight.css"), STYLES))
    assert all(
        feature in styles for feature in (":has(", "clamp(", "gap:", "inset:", "Chromium 72")
    )
    assert "?. needs Chromium 80" in too_new(source("js/table.js"), SCRIPTS)
