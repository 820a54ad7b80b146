"""`manage.py verify`, and the checker that docs/dice.md teaches."""

import json
import re
from contextlib import nullcontext

import pytest
from django.core.management import CommandError, call_command

from tables.proof.record import LONGEST
from tests.support.server import ROOT, manage
from tests.tables.proof.records import CHANGES, MALFORMED, honest_record, verdicts


@pytest.fixture
def saved(tmp_path):
    def save(record):
        file = tmp_path / "round.json"
        file.write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
        return str(file)

    return save


def test_an_honest_record_passes_with_no_database(saved, tmp_path):
    record = honest_record(1)
    verified = manage(tmp_path / "data", "verify", saved(record))
    assert (verified.returncode, verified.stderr) == (0, "")
    assert record["hash"] in verified.stdout
    assert not list(tmp_path.rglob("*.sqlite3"))


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_changed_record_fails(saved, change):
    with pytest.raises(CommandError, match="fails the check"):
        call_command("verify", saved(change(honest_record(1))))


def test_the_changed_roll_is_named(saved, capsys):
    record = CHANGES["a die"](honest_record(1))
    with pytest.raises(CommandError):
        call_command("verify", saved(record))
    (line,) = capsys.readouterr().out.splitlines()
    assert line.startswith("Seat {seat}, roll {roll} shows".format(**record["rolls"][-1]))


def test_a_record_saved_with_a_byte_order_mark_is_read(saved, capsys):
    call_command("verify", saved(json.dumps(honest_record(1)).encode("utf-8-sig")))
    assert "checks out" in capsys.readouterr().out


@pytest.mark.parametrize(
    "text",
    [b"", b"[]", b"\xff\xfe", b"[" * 100_000, b'{"format": 2}', b'{"format": 1, "seed": "xyz"}'],
    ids=["empty", "a list", "binary", "deep", "a later format", "no seed"],
)
def test_what_is_no_record_is_refused_in_one_line(saved, text):
    with pytest.raises(CommandError, match=r"\AThat is not a round's record: .*\.\Z"):
        call_command("verify", saved(text))


def test_a_huge_file_a_missing_one_and_a_folder_are_refused(saved, tmp_path):
    with pytest.raises(CommandError, match="256 KB at most"):
        call_command("verify", saved(b" " * (LONGEST + 1)))
    for path in tmp_path / "missing.json", tmp_path:
        with pytest.raises(CommandError, match="Cannot read"):
            call_command("verify", str(path))


def test_the_manuals_own_checker_and_example_agree_with_the_game():
    page = (ROOT / "docs" / "dice.md").read_text()
    blocks = dict(re.findall(r"```(python|json)\n(.*?)```", page, re.DOTALL))
    exec(blocks["python"], manual := {})
    assert manual["is_honest"](json.loads(blocks["json"]))
    for record, is_fair in verdicts():
        assert bool(manual["is_honest"](record)) == is_fair


def test_it_passes_a_round_that_was_restored_and_no_record_that_proves_nothing(saved):
    for record, is_fair in verdicts():
        with nullcontext() if is_fair else pytest.raises(CommandError):
            call_command("verify", saved(record))
    for fields in MALFORMED:
        with pytest.raises(CommandError, match="not a round's record"):
            call_command("verify", saved(honest_record(1) | fields))


def test_a_record_with_no_rolls_does_not_check_out(saved, capsys):
    with pytest.raises(CommandError, match="no rolls, so there are no dice to check"):
        call_command("verify", saved(honest_record(1) | {"rolls": []}))
    assert capsys.readouterr().out == ""
