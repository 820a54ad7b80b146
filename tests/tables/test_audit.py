"""`manage.py audit`."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection
from django.db.models import ProtectedError
from django.test.utils import CaptureQueriesContext

from tables import audit
from tables.models import Table, Transfer
from tables.storage import codec
from tests.support.crowd import Crowd
from tests.support.server import Server, manage


@pytest.fixture
def code(crowd):
    """A table with two antes in its pot, beside one that has finished a round."""
    crowd.between_rounds("Cy Dee")
    return crowd.game("Ann Bob")[0].code


def faults():
    output = StringIO()
    with pytest.raises(CommandError, match="The audit found"):
        call_command("audit", stdout=output)
    return output.getvalue().splitlines()


def tamper(site, code, **changes):
    snapshot = codec.dump(site.state(code).but(**changes))
    Table.objects.filter(code=code).update(snapshot=snapshot)


def test_honest_tables_pass(code, capsys):
    call_command("audit")
    assert capsys.readouterr().out == "Audited 2 tables: every chip adds up.\n"


def test_a_tampered_transfer_is_named(code):
    Transfer.objects.filter(event__table__code=code, source="seat:2").update(amount=7)
    assert faults() == [
        f"Table {code}: pot holds 20, but its transfers come to 17.",
        f"Table {code}: seat:2 holds -10, but its transfers come to -7.",
    ]


def test_a_tampered_net_is_named(site, code):
    tamper(site, code, nets={1: 90, 2: -10})
    assert faults() == [
        f"Table {code}: seat:1 holds 90, but its transfers come to -10.",
        f"Table {code}: its chips add up to 100, not 0.",
    ]


def test_a_tampered_pot_is_named(site, code):
    tamper(site, code, stakes={1: 10})
    assert faults() == [
        f"Table {code}: pot holds 10, but its transfers come to 20.",
        f"Table {code}: its chips add up to -10, not 0.",
    ]


def test_chips_moved_between_nets_are_named_though_they_add_up(site, code):
    tamper(site, code, nets={1: 0, 2: -20})
    assert [fault.split()[2] for fault in faults()] == ["seat:1", "seat:2"]


def test_an_unreadable_table_is_named_and_the_rest_are_still_checked(site, crowd, code):
    for browser in crowd.browsers:
        site.hang_up(*browser.tabs)
    Table.objects.exclude(code=code).update(snapshot="{")
    tamper(site, code, stakes={})
    unreadable, *others = faults()
    assert "its snapshot cannot be read" in unreadable
    assert others[0].startswith(f"Table {code}: pot holds 0")


def test_the_database_refuses_an_empty_transfer_a_second_copy_and_a_deletion(code):
    first = Transfer.objects.values("event_id", "source", "target", "amount").first()
    for wrong in (first, first | {"source": "seat:9", "amount": 0}):
        with pytest.raises(IntegrityError):
            Transfer.objects.create(**wrong)
    with pytest.raises(ProtectedError):
        Table.objects.filter(code=code).delete()


@pytest.mark.slow
def test_a_fault_makes_the_command_exit_with_1_even_while_serving(tmp_path):
    with Server(tmp_path) as server, Crowd(server) as crowd:
        ann, _ = crowd.game("Ann Bob")
        server.sql("DELETE FROM tables_transfer WHERE source = 'seat:1'")
        result = server.audit()
    assert result.returncode == 1
    assert f"Table {ann.code}: seat:1 holds -10" in result.stdout


@pytest.mark.slow
@pytest.mark.parametrize("files", [{}, {"midnight.sqlite3": "This is a shopping list. " * 99}])
def test_with_no_database_it_says_so_in_one_line_and_makes_none(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = manage(tmp_path, "audit")
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert "MIDNIGHT_DATA" in line
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == files


def test_an_audit_that_finds_nothing_takes_no_lock(crowd, code):
    crowd.roll(*crowd.table("Eve", "dealer"), "145566")
    with CaptureQueriesContext(connection) as queries:
        call_command("audit", stdout=StringIO())
    assert [it for it in queries if "BEGIN" in it["sql"] or " UPDATE" in it["sql"]] == []


def test_a_move_made_during_the_audit_is_not_taken_for_a_fault(crowd, monkeypatch):
    ann, bob = crowd.game("Ann Bob")
    crowd.hand(ann, "145555")

    def once_the_pot_is_won(tables):
        monkeypatch.setattr(audit, "gains", gains)
        crowd.hand(bob, "146666")
        return gains(tables)

    gains = audit.gains
    monkeypatch.setattr(audit, "gains", once_the_pot_is_won)
    assert audit.faults(ann.code) == []
