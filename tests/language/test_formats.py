"""Numbers, lists, dates, plurals and the names that the site gives."""

from datetime import date, time

import pytest

from midnight import catalogues
from tables.language import formats, naming
from tables.language.current import gettext, speaking
from tables.players.profiles import MOODS
from tables.rules.parsing import appearances, read_name
from tables.rules.seating import bot_names
from tables.rules.seating.state import AVATARS, Who
from tables.screens import terms
from tests.language.harness import said

LANGUAGES = ["en", *catalogues.languages()]


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", "12,345 | 18.7 | 5% | 22nd | 1, 4 and 6 | 31 Dec | 19:30"),
        ("de", "12.345 | 18,7 | 5\xa0% | 22. | 1, 4 und 6 | 31. Dez. | 19:30"),
        ("fr", "12\u202f345 | 18,7 | 5\xa0% | 22e | 1, 4 et 6 | 31 déc. | 19:30"),
        ("ja", "12,345 | 18.7 | 5% | 22位 | 1、4、6 | 12月31日 | 19:30"),
    ],
)
def test_figures_lists_and_dates_follow_the_language(language, written):
    with speaking(language):
        figures = [formats.number(12345), formats.decimal("18.7"), formats.percent("5")]
        others = [formats.ordinal(22), formats.listed([1, 4, 6])]
        times = [formats.day(date(2026, 12, 31), "MMMd"), formats.time_of_day(time(19, 30))]
    assert " | ".join(figures + others + times) == written


def test_arabic_has_its_own_plurals_and_keeps_a_sign_before_its_number():
    with speaking("ar"):
        nouns = {terms.rounds(count).strip("0123456789 ") for count in (1, 2, 3, 11)}
        assert len(nouns) == 4
        assert formats.signed(-10) == "\u2066−10\u2069"


def test_in_plain_text_a_name_is_isolated_where_directions_mix():
    assert (formats.isolated("Ann"), formats.isolated("سلمى")) == ("Ann", "\u2068سلمى\u2069")
    with speaking("ar"):
        assert formats.isolated("Ann") == "\u2068Ann\u2069"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_generated_name_can_be_used_and_there_are_plenty(language):
    with speaking(language):
        names = {naming.generated(mood, avatar) for mood in range(MOODS) for avatar in AVATARS}
    assert len(names) >= 24 * len(AVATARS)
    assert [name for name in names if read_name(name) != name] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_bots_look_alike(language):
    with speaking(language):
        names = [gettext(name) for each in bot_names._NAMES.values() for name in each]
    assert len(set(map(appearances, names))) == 33


def test_names_that_the_site_gave_are_translated_and_those_that_people_chose_are_not():
    def shown(name, **more):
        return naming.name(Who(1, name, "ivory", **more))

    with speaking("de"):
        assert shown("Sharp bot", bot="sharp") == said("de", "Sharp bot") != "Sharp bot"
        assert shown("Player 3") == said("de", "Player {number}", number=3)
        assert shown("Someone") == said("de", "Someone")
        assert (shown("Ready"), shown("Sharp bot")) == ("Ready", "Sharp bot")
        assert naming.device("iPhone · In an app") == f"iPhone · {said('de', 'In an app')}"
