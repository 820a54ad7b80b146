"""Refused words: which names they catch, which they leave alone, and the list of them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderation.models import RefusedWord
from moderation.words import holds_any, read_word
from tables.rules.values import Refused
from tests.moderation.moderator import everything, latest
from tests.support.server import ROOT

WORDS = [
    read_word(it) for it in ("ass", "anal", "hell", "tit", "rape", "go die", "дурак", "Scheiß")
]
LIST = "/admin/moderation/refusedword/"
NOT_ALLOWED = "That name is not allowed here. Choose another."


@pytest.mark.parametrize(
    "name",
    [
        *("ass", "ASS", "Big Ass", "big_ass", "BigAss", "AssHat", "ass69", "ass!", "🎲ass🎲"),
        *("a s s", "a.s.s", "a$$", "4ss", "asssss", "äss", "ａｓｓ", "𝐚𝐬𝐬", "аss", "ⓐⓢⓢ"),
        *("a\u200dss", "h3ll", "he11", "HeII", "t1t", "Go die", "go-die", "ДУРАК", "SCHEISS"),
    ],
)
def test_a_word_is_caught_through_its_disguises(name):
    assert holds_any(name, WORDS)


@pytest.mark.parametrize(
    "name",
    [
        *("Cassandra", "Bass", "Assam", "Hassan", "Classy", "Analyst", "Ana L.", "Canal", "As"),
        *("Michelle", "Hello", "Shell", "Titus", "Petit", "Grape", "Draper", "Diego Diez"),
        *("Player 455", "717", "Heel", "Sam", "Дураков", "Scheißer"),
    ],
)
def test_a_name_that_merely_contains_one_is_innocent(name):
    assert not holds_any(name, WORDS)


@pytest.mark.parametrize(
    ("word", "name"),
    [
        ("傻瓜", "我是傻瓜啊"),
        ("ばか", "おばかさん"),
        ("バカ", "大ﾊﾞｶ者"),
        ("โง่", "คนโง่มาก"),
        ("ass", "我是ass啊"),
    ],
)
def test_a_word_is_caught_inside_a_name_in_a_script_without_spaces(word, name):
    assert holds_any(name, [read_word(word)])
    assert not holds_any("我是Cassandra啊", [read_word(word)])


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text(max_size=12))
def test_whatever_the_list_takes_is_caught_as_it_was_typed(typed):
    try:
        word = read_word(typed)
    except Refused:
        return
    assert holds_any(word, [word])


def test_a_pasted_list_is_read_however_it_is_separated(mo):
    mo.do(LIST, "refuse_words", words="Darn, HECK;darn\r\n\r\n go away \tdrat")
    assert sorted(map(str, RefusedWord.objects.all())) == ["darn", "drat", "goaway", "heck"]


def test_a_list_with_a_bad_entry_names_it_and_adds_nothing(site, mo):
    before = everything(site)
    assert "“!!” has no letters" in mo.do(LIST, "refuse_words", words="darn\n!!")
    assert "longer than a name" in mo.do(LIST, "refuse_words", words="x" * 21)
    assert "at least one word" in mo.do(LIST, "refuse_words", words=", ,")
    assert everything(site) == before


def test_a_word_is_refused_by_every_form_until_it_is_allowed_again(site, crowd, mo):
    (ann,), darn = crowd.table("Ann"), crowd.person("Darn It")
    mo.do(LIST, "refuse_words", words="darn")
    before = everything(site)
    assert darn.knock(ann.code) == NOT_ALLOWED
    assert NOT_ALLOWED in darn.post("/", name="d4rn", go="friends").text
    assert ann.browser.post("/name", name="Darn").text == NOT_ALLOWED
    assert everything(site) == before
    assert crowd.person("Darnell").knock(ann.code) is None
    mo.do(latest(RefusedWord), "allow_word")
    assert darn.knock(ann.code) is None


def test_the_names_on_one_phone_are_checked_too(site, crowd):
    (ann,) = crowd.table("Ann", "phone")
    RefusedWord.objects.create(word="darn")
    before = everything(site)
    assert ann.send({"type": "AddPlayer", "name": "Darn"}) == NOT_ALLOWED
    assert ann.send({"type": "NamePlayer", "seat": 2, "name": "Darn"}) == NOT_ALLOWED
    assert everything(site) == before


def test_one_phone_forgets_a_name_that_has_been_refused_since(site, crowd):
    (ann,) = crowd.table("Ann", "phone")
    assert ann.send({"type": "NamePlayer", "seat": 1, "name": "Darn"}) is None
    assert ann.send({"type": "AddPlayer", "name": "Cy"}) is None
    ann.leave()
    RefusedWord.objects.create(word="darn")
    assert site.seated(ann.browser.start_table("phone").code) == ["Player 2", "Cy"]


def test_the_examples_in_the_manual_are_true():
    manual = (ROOT / "docs" / "moderating.md").read_text()
    rows = re.findall(r"^\| (`.*`) \| (Refused|Allowed) \|", manual, re.MULTILINE)
    assert rows
    for names, result in rows:
        for name in re.findall("`(.*?)`", names):
            assert holds_any(name, ["ass"]) == (result == "Refused"), name
