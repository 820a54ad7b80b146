"""Names and numbers, as people type them."""

import pytest

from tables.rules.parsing import read_name, read_number, same_name
from tables.rules.values import Refused

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def ante(typed):
    return read_number(typed, range(1, 501), "The ante")


@pytest.mark.parametrize(
    "name",
    [
        *("A", "Mary Ann", "Zoë", "Nguyễn", "李雷", "민준", "محمد", "שָׂרָה", "श्रीकृष्ण", "น้ำผึ้ง"),
        *("علی\u200cرضا", "🎲", "❤\ufe0f", "1\ufe0f\u20e3", "🇳🇿", "👍🏽", FAMILY, SCOTLAND),
    ],
)
def test_a_name_can_be_in_any_script_or_emoji(name):
    assert read_name(name) == name


@pytest.mark.parametrize("name", ["<b>Ann</b>", "{{ 7 }}", "=1+1", 'O\'Hara & "Co"'])
def test_markup_in_a_name_stays_text(name):
    assert read_name(name) == name


@pytest.mark.parametrize("character", ["a", "é", "李", "🇳🇿", FAMILY])
def test_a_name_is_up_to_20_characters_as_a_reader_counts_them(character):
    assert read_name(character * 20) == character * 20
    with pytest.raises(Refused, match="20 characters at most"):
        read_name(character * 21)


def test_a_name_cannot_be_padded_out_with_joiners():
    with pytest.raises(Refused, match="20 characters at most"):
        read_name("a" + "\u200d" * 1000)


def test_spaces_in_a_name_are_tidied():
    assert read_name("  Mary \t\n Ann\u00a0") == "Mary Ann"


def test_an_accent_typed_apart_joins_its_letter():
    assert read_name("Zoe\u0308") == "Zoë"


@pytest.mark.parametrize(
    "name", ["", "   ", "\u3000", "\u200b", "\u200d", "\u3164", "\u2800", "\u0301", "\ufe0f"]
)
def test_an_empty_or_invisible_name_is_refused(name):
    with pytest.raises(Refused, match="a name that the others can see"):
        read_name(name)


@pytest.mark.parametrize("hidden", ["\u202e", "\u2067", "\u200b", "\u00ad", "\0", "\x1b", "\ud800"])
def test_overrides_and_other_hidden_characters_are_refused(hidden):
    with pytest.raises(Refused, match="invisible characters"):
        read_name(f"An{hidden}n")


@pytest.mark.parametrize("accent", ["\u0301", "\u0489", "\u0301\u200d"])
def test_stacked_accents_are_refused(accent):
    with pytest.raises(Refused, match="too many accents"):
        read_name("Bob" + accent * 8)


@pytest.mark.parametrize("other", ["Sam", "SAM", "Ｓａｍ", "Sa\u200dm"])
def test_a_name_is_the_same_across_case_width_and_joiners(other):
    assert same_name("Sam", other)


@pytest.mark.parametrize("other", ["Sami", "Säm", "Pam"])
def test_other_names_are_not_the_same(other):
    assert not same_name("Sam", other)


@pytest.mark.parametrize(
    "typed", [20, "20", " 20 ", "20.0", "20.00", "020", "+20", "２０", "２０．０", "٢٠"]
)
def test_an_unambiguous_number_works(typed):
    assert ante(typed) == 20


def test_both_ends_of_the_range_are_allowed():
    assert (ante("1"), ante("500")) == (1, 500)


@pytest.mark.parametrize(
    "typed",
    [
        *(0, 501, -5, True, "", " ", "0", "501", "-5", "2,0", "2 0", "20.5", "1.000", "１．０００"),
        *("1e2", "2_0", "0x14", "2²", "ten", "nan"),
        pytest.param("9" * 5000, id="huge"),
    ],
)
def test_any_other_number_is_refused_with_the_range(typed):
    with pytest.raises(Refused, match="The ante must be a whole number from 1 to 500"):
        ante(typed)
