"""A finished game is announced once, by the move that finishes it."""

import pytest
from django.db import OperationalError

from tables.models import Table
from tables.rules.hosting import EndGame
from tables.rules.seating.commands import Leave
from tables.storage import results, store
from tests.support.cookies import player_id

pytestmark = pytest.mark.one_process


@pytest.fixture
def receiver(request):
    def connect(function):
        def receive(announcement, **signal):
            function(announcement)

        results.game_finished.connect(receive)
        request.addfinalizer(lambda: results.game_finished.disconnect(receive))

    return connect


@pytest.fixture
def heard(receiver):
    announced = []
    receiver(lambda it: it.result and announced.append(it.result))
    return announced


def totals(result):
    return [(it.who.name, it.total, it.won) for it in result.placings]


def test_a_game_is_announced_as_it_ends_and_not_again_as_its_table_closes(crowd, heard):
    ann, bob = crowd.between_rounds("Ann Bob")
    assert heard == []
    ann.tap("EndGame")
    ann.leave()
    bob.leave()
    (result,) = heard
    assert totals(result) == [("Bob", 10, True), ("Ann", -10, False)]
    best = result.placings[0]
    assert (best.player, best.largest_pot, best.perfect_hands) == (
        player_id(bob.browser.cookies),
        20,
        1,
    )
    assert list(results.finished_at(Table.objects.get())) == heard


def test_a_game_that_is_still_being_played_is_not_finished(crowd):
    crowd.between_rounds("Ann Bob")
    assert list(results.finished_at(Table.objects.get())) == []


def test_a_table_that_closes_in_its_first_round_announces_nothing(site, crowd, heard):
    (ann,) = crowd.table("Ann")
    ann.tap("AddBot")
    site.script("1 6")
    ann.tap("Start")
    ann.leave()
    assert heard == []


def test_an_ending_and_a_closing_in_one_commit_are_one_announcement(crowd, heard):
    tabs = crowd.between_rounds("Ann Bob")
    ann, bob = (player_id(tab.browser.cookies) for tab in tabs)
    moves = (EndGame(), ann), (Leave(), ann), (Leave(), bob)
    store.apply_together([store.QueuedCommand(tabs[0].code, *move) for move in moves])
    assert [totals(result) for result in heard] == [[("Bob", 10, True), ("Ann", -10, False)]]


def test_a_receiver_that_fails_is_logged_and_undone_and_the_game_still_ends(site, crowd, receiver):
    def faulty(announcement):
        Table.objects.update(secret=b"")
        raise KeyError

    receiver(faulty)
    ann, _ = crowd.between_rounds("Ann Bob")
    ann.tap("EndGame")
    assert "GameEnded" in site.events(ann.code)
    assert Table.objects.get().secret
    assert "was missed" in site.complaints()


def test_a_game_does_not_end_if_the_database_fails_its_receiver(site, crowd, receiver):
    def cut_off(announcement):
        raise OperationalError

    receiver(cut_off)
    ann, _ = crowd.between_rounds("Ann Bob")
    before = site.stored()
    with pytest.raises(OperationalError):
        store.apply(ann.code, EndGame(), player_id(ann.browser.cookies))
    assert site.stored() == before
