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


@pytest.mark.parametrize("typed", ["{}", " {}\n", "http://midnight.test/link#{}"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_it_is_text_to_paste_and_a_pasted_link_is_as_good(crowd, typed, case):
    key = new_key(crowd.person("Ann"))
    assert key.isalnum()
    assert [use(crowd.person(""), typed.format(case(key))) for _ in range(2)] == [None, None]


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
