"""The recovery key: when it is offered, and how long it works."""

import pytest

from midnight.devices import possessions
from tables.models import RecoveryKey
from tests.midnight.devices.harness import who
from tests.support.devices import DEAD_LINK, fields, look, new_key, new_link, shown_link, use

PAGE = "/me/recovery-key/"


def test_it_works_again_and_again_until_it_is_replaced(crowd):
    ann = crowd.person("Ann")
    key, late = new_key(ann), crowd.person("")
    for other in (crowd.person(""), crowd.person("")):
        assert use(other, key) is None
        assert who(other) == who(ann)
    form, new = fields(look(late, key)), new_key(ann)
    assert DEAD_LINK in late.post("/link", **form).text
    assert use(late, new) is None


@pytest.mark.parametrize(
    "typed",
    [
        *("{}", " {}\n", "http://midnight.test/link#{}", "(http://midnight.test/link#{})."),
        *("Midnight key: {} (31 Dec 2026)", "#midnight\nA key {} added 2026"),
    ],
)
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_it_is_text_to_paste_and_a_pasted_link_is_as_good(crowd, typed, case):
    key = new_key(crowd.person("Ann"))
    assert key.isalnum()
    assert [use(crowd.person(""), typed.format(case(key))) for _ in range(2)] == [None, None]


def test_it_may_be_broken_over_lines_or_typed_on_another_keyboard(crowd):
    key = new_key(crowd.person("Ann"))
    persian = key.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹"))
    for typed in f"My key is {key[:30]}\n{key[30:]}, keep it!", persian:
        assert use(crowd.person(""), typed) is None


def test_one_that_was_cut_short_is_not_said_to_be_dead(crowd):
    assert "has a part missing" in use(crowd.person(""), new_key(crowd.person("Ann"))[:-3])


def test_a_form_that_is_sent_twice_shows_the_same_key(crowd):
    ann = crowd.person("Ann")
    form = fields(ann.get(PAGE))
    assert shown_link(ann.post(PAGE, **form)) == shown_link(ann.post(PAGE, **form))
    assert not ann.get(PAGE).html.values("data-copy")


def test_a_page_left_open_does_not_void_a_key_that_was_saved_since(crowd):
    ann = crowd.person("Ann")
    stale, key = fields(ann.get(PAGE)), new_key(ann)
    assert "it still works" in ann.post(PAGE, **stale).text
    assert use(crowd.person(""), key) is None


@pytest.mark.one_process
def test_it_is_offered_once_there_is_something_to_lose(crowd, monkeypatch):
    ann = crowd.person("Ann")
    ann.start_table()
    assert "Save a recovery key" not in ann.get("/me/").text
    monkeypatch.setattr(possessions, "of", lambda player: ["Your place in Dice Club"])
    assert "Save a recovery key" in ann.get("/me/").text
    assert "Your place in Dice Club" in look(ann, new_link(crowd.person("Ben"))[0]).text
    new_key(ann)
    assert "Save a recovery key" not in ann.get("/me/").text


@pytest.mark.one_process
def test_it_outlives_the_sites_secret_key(crowd, settings):
    key = new_key(crowd.person("Ann"))
    settings.SECRET_KEY = "another machine's " * 4
    assert use(crowd.person(""), key) is None
    assert RecoveryKey.objects.count() == 1
