"""Table codes, made and typed."""

from random import Random

import pytest

from tables.rules.codes import ALPHABET, new_code, read_code, spaced
from tables.rules.values import Refused


def test_a_new_code_is_six_characters_of_the_alphabet():
    random = Random(1)
    codes = {new_code(random) for _ in range(200)}
    assert len(codes) == 200
    assert {len(code) for code in codes} == {6}
    assert set("".join(codes)) == set(ALPHABET)


@pytest.mark.parametrize("alike", ["0OQD", "1IL", "2Z", "5S", "8B", "6G", "UV"])
def test_no_two_characters_of_a_code_look_alike(alike):
    assert len(set(alike) & set(ALPHABET)) <= 1


def test_a_code_is_shown_in_two_halves_and_read_back():
    assert spaced("K7M4XP") == "K7M 4XP"
    assert read_code(spaced("K7M4XP")) == "K7M4XP"


@pytest.mark.parametrize(
    "typed",
    ["k7m4xp", " K7m 4xP\n", "k7m-4xp", "K-7-M 4 X P", "K7M–4XP", "K7M\u00a04XP", "Ｋ７Ｍ４ＸＰ"],
)
def test_case_spaces_and_dashes_are_ignored(typed):
    assert read_code(typed) == "K7M4XP"


@pytest.mark.parametrize(
    "link",
    [
        "https://midnight.example/t/K7M4XP/",
        "http://127.0.0.1:8000/t/k7m4xp",
        "midnight.example/t/K7M4XP?from=chat#top",
        "https://midnight.example/t/K7M%204XP/",
        "Come and play (https://midnight.example/t/K7M4XP). Bring dice!",
        "\u200ehttps://midnight.example/t/K7M4XP\u200e",
    ],
)
def test_a_pasted_link_works_as_a_code(link):
    assert read_code(link) == "K7M4XP"


@pytest.mark.parametrize(
    "typed",
    [
        *("", "   ", "K7M4X", "K7M4XPP", "K7M4XÉ", "K7M4X\0", "K7M4X\ud800", "🎲" * 6),
        *("https://midnight.example/", "https://midnight.example/t/K7M/"),
        pytest.param("K" * 100_000, id="huge"),
    ],
)
def test_anything_else_is_refused_with_what_a_code_looks_like(typed):
    with pytest.raises(Refused, match="6 letters and digits"):
        read_code(typed)


@pytest.mark.parametrize(
    "typed",
    [
        *("К7М4ХР", "к7м 4хр", "Κ7Μ4ΧΡ", "K٧M٤XP", "K۷M۴XP", "K७M४XP", "Ｋ７Ｍー４ＸＰ"),
        *("Table K7M 4XP", "the code is k7m4xp, we start at 9", "コードはK7M4XPです"),
        *("https://midnight.example/t/K7M4XP&ref=app", "midnight.example/t/K7M4XP.Come at 9"),
    ],
)
def test_it_is_read_from_any_keyboard_and_from_among_other_words(typed):
    assert read_code(typed) == "K7M4XP"


@pytest.mark.parametrize(
    "note",
    [
        *("Code: {} at 7", "{} thx", "Hey {}", "try {} 🎲", "Ann, 7:36 PM: {}"),
        "Table {}. The dice game 1·4·24: no sign-up",
    ],
)
def test_any_code_as_the_site_shows_it_is_found_in_a_note(note):
    random = Random(1)
    for code in (new_code(random) for _ in range(100)):
        assert [read_code(note.format(shown)) for shown in (code, spaced(code))] == [code] * 2


def test_a_text_with_two_codes_is_not_guessed_at():
    with pytest.raises(Refused, match="6 letters and digits"):
        read_code("K7M4XP or A3C9DE")
