"""Those who have left a table are stored apart, so that a move does not rewrite them."""

import pytest

from midnight.upkeep.forgetting import forget
from tables.live import relay
from tables.models import Roster, Table
from tables.rules.seating.commands import Leave
from tables.storage import codec, store
from tests.support.cookies import player_id

pytestmark = pytest.mark.one_process


@pytest.fixture
def ann(crowd, monkeypatch):
    monkeypatch.setattr(codec, "MANY_LEAVERS", 2)
    return crowd.game("Ann Bob")[0]


def pass_through(crowd, host, name):
    guest = crowd.person(name)
    assert guest.knock(host.code) is None
    host.tap("Answer", let_in=True)
    guest.post(f"/t/{host.code}/leave")
    return guest


@pytest.fixture
def leavers(crowd, ann):
    return [pass_through(crowd, ann, name) for name in ("Cyrus", "Delia")]


def in_another_process(site, code):
    codec._latest.cache_clear()
    return site.state(code)


def names(state):
    return [absentee.who.name for absentee in state.seating.absent.values()]


def test_a_move_writes_none_of_them_and_another_process_reads_them_all(site, crowd, ann, leavers):
    before = list(Roster.objects.values())
    crowd.roll(ann, "123456")
    assert "Cyrus" not in Table.objects.get().snapshot
    assert list(Roster.objects.values()) == before
    state = site.state(ann.code)
    assert in_another_process(site, ann.code) == state
    assert names(state) == ["Cyrus", "Delia"]
    assert site.faults(ann.code) == []


def test_a_row_read_just_before_the_roster_changed_gives_the_later_state(crowd, ann, leavers):
    stale = Table.objects.get()
    pass_through(crowd, ann, "Emil")
    codec._latest.cache_clear()
    assert names(codec.state_of(stale)) == ["Cyrus", "Delia", "Emil"]


def test_a_lost_roster_is_a_fault_and_not_an_empty_one(site, ann, leavers):
    Roster.objects.update(hash="another")
    with pytest.raises(codec.RosterGone):
        in_another_process(site, ann.code)
    Roster.objects.update(hash=Table.objects.get().roster_hash)


def test_one_who_comes_back_has_their_seat_and_the_roster_goes(site, ann, leavers):
    assert leavers[0].knock(ann.code) is None
    ann.tap("Answer", let_in=True)
    assert names(in_another_process(site, ann.code)) == ["Delia"]
    assert not Roster.objects.exists()


def test_forget_me_reaches_the_roster(crowd, ann, leavers):
    pass_through(crowd, ann, "Emil")
    forget(player_id(leavers[0].cookies))
    stored = Roster.objects.get().data
    assert ("Cyrus" in stored, "Delia" in stored) == (False, True)


def test_a_relayed_update_is_whole_at_a_process_that_lacks_the_roster(site, ann, leavers):
    row = Table.objects.get()
    state = codec.state_of(row)
    stored = codec.Snapshot(row.format, row.snapshot, row.roster_hash)
    sent = relay._pack(store.Update(row.code, row.game, row.version, 0, state, (), snapshot=stored))
    codec._latest.cache_clear()
    assert site.run(relay._unpack(sent)).state == state


def test_a_page_that_reads_the_table_in_the_middle_of_a_commit_undoes_nothing(
    site, crowd, ann, leavers
):
    def read_by_a_page(row):
        codec.state_of(Table.objects.get())
        codec.state_of(row)

    emil = crowd.person("Emil")
    emil.knock(ann.code)
    leaving = store.QueuedCommand(ann.code, Leave(), player_id(emil.cookies))
    store.apply_together([leaving, store.QueuedCommand(ann.code, read_by_a_page, None)])
    assert names(in_another_process(site, ann.code)) == ["Cyrus", "Delia", "Emil"]
