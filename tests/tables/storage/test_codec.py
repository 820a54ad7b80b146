"""Tags, formats and upgrades: what lets stored data outlive the code that wrote it."""

import ast
import inspect
import json
from typing import get_args

import pytest

from midnight.upkeep import forgetting, pruning
from moderation import erasing
from tables.live import messages, sweep
from tables.models import Event, Table
from tables.modes import MODES
from tables.rules.moves import Move
from tables.rules.seating.state import Who
from tables.rules.values import Command, Refused, Tagged, Value
from tables.rules.values import Event as Told
from tables.storage import codec, upgrades
from tests.moderation.conftest import mo, moderator, quick_passwords  # noqa: F401
from tests.moderation.moderator import table_page
from tests.support.client import PATIENCE
from tests.support.cookies import player_id

LATER = "This game was saved by a later version of Midnight than the one running."


def descendants(base):
    return [found for child in base.__subclasses__() for found in (child, *descendants(child))]


def test_every_tag_is_written_out_so_that_its_class_can_be_renamed():
    ours = [it for it in descendants(Tagged) if not it.__module__.startswith("tests.")]
    assert {messages.Changed, *get_args(MODES["dealer"].game.events)} <= set(ours)
    for tagged in set(ours) - {Command, Told, Move}:
        (definition,) = ast.parse(inspect.getsource(tagged)).body
        assert "tag" in [keyword.arg for keyword in definition.keywords], tagged


@pytest.mark.one_process
def test_a_move_writes_the_format_of_its_snapshot_and_of_its_events(site, crowd, monkeypatch):
    ann, _ = crowd.game("Ann Bob")
    version = ann.catch_up().version
    next_format(monkeypatch, upgrades.Upgrade())
    crowd.roll(ann, "123456")
    assert Table.objects.get().format == codec.FORMAT
    assert set(Event.objects.filter(version__gt=version).values_list("format")) == {(codec.FORMAT,)}
    assert set(Event.objects.filter(version__lte=version).values_list("format")) == {
        (codec.FORMAT - 1,)
    }


def next_format(monkeypatch, upgrade):
    monkeypatch.setattr(codec, "UPGRADES", [*upgrades.UPGRADES, upgrade])
    monkeypatch.setattr(codec, "FORMAT", codec.FORMAT + 1)
    codec._latest.cache_clear()


@pytest.mark.one_process
def test_rows_of_an_earlier_format_are_upgraded_as_they_are_read(site, crowd, monkeypatch):
    ann, _ = crowd.between_rounds("Ann Bob")
    for model, column in (Table, "snapshot"), (Event, "data"):
        for row in model.objects.all():
            text = getattr(row, column).replace('"colour":', '"color":')
            model.objects.filter(id=row.id).update(**{column: text})

    def respell(game, stored):
        assert game == "friends"
        return json.loads(json.dumps(stored).replace('"color":', '"colour":'))

    next_format(monkeypatch, upgrades.Upgrade(state=respell, event=respell))
    assert "Bob takes the pot of 20." in ann.browser.get(f"/t/{ann.code}").log
    for path in "/hands/", f"/t/{ann.code}/night/1/", f"/t/{ann.code}/dice/1.json":
        assert ann.browser.get(path).status == 200
    forgetting.forget(player_id(ann.browser.cookies))
    assert "Ann" not in str(site.stored())


def test_forgetting_finds_a_name_whatever_else_is_stored_with_it():
    class Grown(Who, frozen=True):
        hat: str = "fez"

    class Holder(Value, frozen=True):
        held: dict

    ann, bob = Grown(1, "Ann", "sky"), Grown(2, "Bob", "rose")
    unnamed = erasing.renamed_in(
        Holder({1: (ann, bob)}), lambda who: forgetting.nameless(who) if who == ann else who
    )
    assert unnamed == Holder({1: (ann.but(name="Someone"), bob)})


class TestALaterFormat:
    @pytest.fixture
    def ann(self, site, crowd):
        """At a table in mid-round that a later release has moved, and that nothing may change."""
        ann, bob = crowd.game("Ann Bob")
        ann.catch_up()
        Table.objects.update(format=codec.FORMAT + 1)
        before = site.stored()
        yield ann
        for tab in ann, bob:
            tab.close()
        site.daphne.until_serving(0)
        assert site.stored() == before

    def test_a_move_is_refused(self, ann):
        assert ann.send(ann.offers("Roll")) == LATER

    def test_its_page_says_why_and_the_log_names_the_format(self, site, ann):
        page = ann.browser.get(f"/t/{ann.code}")
        assert (page.status, LATER in page.text) == (503, True)
        assert f"format {codec.FORMAT + 1}" in site.complaints()

    def test_a_new_socket_is_told_why(self, site, ann):
        with ann.browser.socket(f"/t/{ann.code}/socket", site.url) as socket:
            assert json.loads(socket.recv(PATIENCE)) == {"type": "TurnedAway", "reason": LATER}

    def test_its_clocks_are_left_to_the_later_release(self, site, ann):
        site.skip(61)
        assert site.run(sweep.in_database(sweep._claim_due)) == []

    def test_it_is_not_salvaged(self, ann, mo):  # noqa: F811
        assert LATER in mo.do(table_page(ann), "close_table")

    def test_it_is_not_pruned_and_forgets_nobody(self, ann):
        assert not pruning.delete_table(ann.code)
        with pytest.raises(Refused, match=LATER):
            forgetting.forget(player_id(ann.browser.cookies))


@pytest.mark.parametrize("damaged", ["{}", "[]", '{"seating": 1}'])
@pytest.mark.parametrize("stored_as", [1, codec.FORMAT])
def test_a_damaged_snapshot_raises_the_same_error_in_any_format(damaged, stored_as):
    with pytest.raises(ValueError, match=r"format|Expected|missing"):
        codec.load_state("friends", damaged, stored_as)
