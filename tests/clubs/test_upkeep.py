"""Pruning, forgetting, the audit and backups, as far as they touch clubs."""

import io
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from clubs import deleting
from clubs.models import Club, Game, Person, Placing
from midnight.upkeep import pruning
from tables.models import Player, Table
from tables.storage import batches
from tests.clubs.harness import everything, fill, nets, season
from tests.support.clubs import gather, join, night, play, send, sit


def manage(*arguments):
    out = io.StringIO()
    try:
        call_command(*arguments, stdout=out)
    except CommandError as error:
        out.write(str(error))
    return out.getvalue()


def test_a_season_outlives_the_pruning_of_its_tables(crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    night(crowd, club, ann, bob)
    before = season(ann, club), ann.get(f"{club}/seasons/1/season.csv").source
    assert "Pruned 1 closed table" in manage("prune", "--tables=0")
    assert not Table.objects.exists()
    assert (season(ann, club), ann.get(f"{club}/seasons/1/season.csv").source) == before
    assert "every chip adds up" in manage("audit")
    night(crowd, club, ann, bob)
    assert nets() == {"Bob": 20, "Ann": -20}


def test_forget_me_takes_the_name_out_and_leaves_the_sums_whole(crowd):
    club, ann, bob, cy, dee = gather(crowd, "Ann Bobby Cyril Deirdre")
    night(crowd, club, ann, cy, bob)
    assert "Clubs1" in bob.get("/me/data/").text
    for browser in bob, cy, dee:
        assert browser.post("/me/").status == 302
    assert season(ann, club) == [
        *("1 Someone Guest +20 1 1", "2 Ann You −10 1 0", "2 Someone (2) Guest −10 1 0")
    ]
    assert not any(name in str(everything()) for name in ("Bobby", "Cyril", "Deirdre"))
    assert "every chip adds up" in manage("audit")


def test_someone_forgotten_in_mid_game_reaches_the_season_with_no_name(crowd):
    club, ann, bob = gather(crowd, "Ann Bobby")
    play(crowd, host := sit(ann, club), sit(bob, club))
    bob.post("/me/")
    host.tap("EndGame")
    assert nets() == {"Someone": 10, "Ann": -10}


def test_the_last_member_who_is_forgotten_takes_the_club_and_the_game_that_this_closed(crowd):
    club, ann = gather(crowd, "Ann")
    host = sit(ann, club)
    play(crowd, host, guest := crowd.person("Cy").join(host.code))
    guest.leave()
    assert ann.post("/me/").status == 302
    assert not any(everything()[:-1])


def test_prune_keeps_an_idle_founder_and_drops_old_requests(crowd):
    club, ann, _ = gather(crowd, "Ann Bob")
    send(ann, f"{club}/settings/approval", required="on")
    join(crowd.person("Cy"), club)
    long_ago = timezone.now() - timedelta(days=401)
    Player.objects.filter(name="Ann").update(seen_at=long_ago, visited_at=long_ago)
    Person.objects.asking().update(since=long_ago)
    manage("prune")
    roles = {str(it): it.role for it in Person.objects.all()}
    assert roles == {"Ann": "founder", "Bob": "member", "Cy": "guest"}


@pytest.mark.one_process
@pytest.mark.parametrize("finisher", ["prune", "Forget me"])
def test_a_deletion_that_was_cut_short_is_finished_later(crowd, monkeypatch, finisher):
    club, ann, bob = gather(crowd, "Ann Bob")
    night(crowd, club, ann, bob)
    with monkeypatch.context() as patch:
        patch.setattr(deleting, "_delete_rows", lambda club: Placing.objects.first().delete())
        send(ann, f"{club}/settings/delete")
    assert (bob.get(club).status, Game.objects.count()) == (404, 1)
    assert "every chip adds up" in manage("audit")
    manage("prune") if finisher == "prune" else bob.post("/me/")
    assert not any(everything()[:-1])


@pytest.mark.one_process
def test_a_large_club_is_deleted_a_batch_at_a_time(crowd, monkeypatch):
    club, ann = gather(crowd, "Ann")
    fill(Club.objects.get(), members=20, nights=50)
    left, pausing = [], batches.then_pausing
    monkeypatch.setattr(
        batches, "then_pausing", lambda: left.append(Placing.objects.count()) or pausing()
    )
    send(ann, f"{club}/settings/delete")
    assert left[:4] == [600, 400, 200, 0]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda: Game.objects.all().delete(), "is missing from its club's season"),
        (lambda: Placing.objects.update(total=F("total") * 2), "has other results"),
        (lambda: Game.objects.update(number=7), "which it never finished"),
    ],
)
def test_the_audit_sets_a_season_against_its_tables_and_prune_keeps_the_evidence(
    crowd, damage, words
):
    club, ann, bob = gather(crowd, "Ann Bob")
    code = night(crowd, club, ann, bob)
    damage()
    assert words in manage("audit")
    assert pruning.delete_table(code) is False


def test_the_audit_still_checks_the_sums_of_a_game_whose_table_has_gone(crowd):
    gather(crowd, "Ann")
    fill(Club.objects.get(), members=3, nights=1)
    Placing.objects.filter(seat=1).update(total=F("total") + 5)
    Person.objects.update(role="member")
    report = manage("audit")
    assert "add up to 5, not 0" in report
    assert "it has no founder" in report


def test_a_backup_has_the_seasons(crowd, tmp_path):
    club, ann, bob = gather(crowd, "Ann Bob")
    night(crowd, club, ann, bob)
    manage("backup", str(file := tmp_path / "copy"))
    with closing(sqlite3.connect(file)) as copy:
        assert sorted(copy.execute("SELECT total FROM clubs_placing")) == [(-10,), (10,)]
