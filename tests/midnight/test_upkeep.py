"""Pruning and Forget me, after which the audit still holds."""

import json
from datetime import timedelta
from io import StringIO
from itertools import groupby
from operator import itemgetter
from uuid import uuid4

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.models import F

from dealer.bank import adjust, chips_of
from dealer.rules.bets import Bets
from midnight.upkeep import forgetting, pruning
from moderation import actions, erasing
from moderation.models import Action, Ban, Report
from tables.models import Device, Event, Player, Table, Transfer, sql
from tables.players.cookies import COOKIE
from tables.storage import batches
from tests.moderation.moderator import id_of, report
from tests.support.clubs import gather
from tests.support.devices import new_key, use


def run(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return output.getvalue()


def days_pass(days):
    dates = [(Table, "created_at"), (Event, "created_at"), (Player, "seen_at")]
    dates += [(Player, "visited_at"), (Device, "seen_at")]
    for model, date in [*dates, (Action, "created_at"), (Ban, "until")]:
        model.objects.update(**{date: F(date) - timedelta(days=days)})


def codes():
    return set(Table.objects.values_list("code", flat=True))


def everything():
    return repr([list(model.objects.values()) for model in apps.get_models()])


def warrant(answering=None):
    return actions.AuditContext("mo", "House rules", uuid4(), answering)


def forget(browser):
    answer = browser.post("/me/")
    assert answer.status == 302, answer.text
    assert "You are forgotten" in browser.get(answer.headers["Location"]).text


@pytest.fixture
def closed(crowd):
    """The tab of a player whose table has closed after a round."""
    ann, bob = crowd.between_rounds("Ann Bob")
    bob.leave()
    ann.leave()
    return ann


def test_a_players_hands_stay_for_as_long_as_they_do_unless_the_operator_says_otherwise(closed):
    days_pass(399)
    assert run("prune") == "Pruned 0 closed tables and 0 idle players.\n"
    assert len(json.loads(closed.browser.get("/hands/hands.json").source)["hands"]) == 1
    assert run("prune", "--tables", "90").startswith("Pruned 1 closed table")


def test_nobody_is_pruned_whom_their_cookie_their_key_or_a_club_can_bring_back(site, crowd):
    gather(crowd, "Founder Member")
    reader, holder, gone = (crowd.person(name) for name in ("Reader", "Holder", "Gone"))
    for browser in reader, holder, gone:
        assert browser.post("/name", name=browser.name).text == ""
    key = new_key(holder)
    days_pass(300)
    reader.get("/learn/")
    days_pass(399)
    assert run("prune").endswith("1 idle player.\n")
    assert {it.name for it in Player.objects.all()} == {"Founder", "Member", "Reader", "Holder"}
    assert use(crowd.person(""), key) is None


def test_a_table_goes_90_days_after_it_closed_and_an_open_one_never(crowd, closed):
    Event.objects.update(player=None)
    still_open = crowd.between_rounds("Cy Dee")[0].code, crowd.table("Eve", "practice")[0].code
    days_pass(89)
    assert run("prune") == "Pruned 0 closed tables and 0 idle players.\n"
    days_pass(2)
    before = everything()
    assert run("prune", "--dry-run") == "Would prune 1 closed table and 0 idle players.\n"
    assert everything() == before
    assert run("prune") == "Pruned 1 closed table and 0 idle players.\n"
    assert codes() == set(still_open)
    assert closed.browser.get(f"/t/{closed.code}").status == 404
    assert "every chip adds up" in run("audit")


def test_a_wallet_is_still_proven_when_the_tables_that_filled_it_are_gone(crowd):
    (ann,) = crowd.table("Ann", "dealer")
    crowd.roll(ann, "145566")
    ann.leave()
    adjust(id_of(ann), 77, "A prize")
    chips = chips_of(id_of(ann))
    assert run("prune", "--tables", "0").startswith("Pruned 2 closed tables")
    assert (Transfer.objects.count(), chips_of(id_of(ann))) == (0, chips)
    assert chips == 1000 - Bets().total + 77
    crowd.roll(ann.browser.start_table("dealer"), "145566")
    assert "every chip adds up" in run("audit")


def test_a_table_that_fails_its_audit_is_kept_as_evidence(closed):
    Transfer.objects.filter(id=Transfer.objects.first().id).update(amount=3)
    with pytest.raises(CommandError, match="Kept 1 closed table"):
        run("prune", "--tables", "0")
    assert codes() == {closed.code}


def test_only_a_player_who_has_been_idle_for_400_days_is_forgotten(site, crowd):
    idle, playing, looking = (crowd.table(name, "dealer")[0] for name in ("Idle", "Busy", "Here"))
    crowd.roll(idle, "145566")
    site.hang_up(idle)
    days_pass(399)
    assert run("prune").endswith("0 idle players.\n")
    days_pass(2)
    crowd.roll(playing, "145566")
    site.hang_up(playing)
    assert run("prune").endswith("1 idle player.\n")
    assert "Idle" not in everything()
    assert codes() == {playing.code, looking.code}
    assert "every chip adds up" in run("audit")


def test_old_answered_reports_and_ended_bans_go_but_the_queue_and_the_log_stay(crowd):
    ann, bob, cy = crowd.table("Ann Bob Cy")
    report(ann, 2)
    report(cy, 1)
    actions.ban(warrant(Report.objects.get(name="Bob")), id_of(bob), "Bob", timedelta(days=1))
    actions.ban(warrant(), id_of(cy), "Cy", None)
    ann.leave()
    days_pass(92)
    run("prune")
    assert (Report.objects.get().name, Ban.objects.get().name) == ("Ann", "Cy")
    assert (Action.objects.count(), codes()) == (2, set())


@pytest.mark.parametrize("days", ["-1", "1.5", "", "soon", "9" * 30])
def test_a_bad_number_of_days_is_refused_with_the_range(days):
    with pytest.raises(CommandError, match="from 0 to 36500"):
        run("prune", f"--tables={days}")


def test_your_data_shows_what_is_held_and_looking_stores_nothing(site, crowd):
    assert "We hold nothing" in crowd.person("Wes").get("/me/data/").text
    assert not any(site.stored())
    ann, _ = crowd.between_rounds("<b>Ann Bob")
    page = ann.browser.get("/me/data/").text
    for words in ("Name<b>Ann", "played at1", "Hands1", "wallet1,000"):
        assert words in page


def test_forget_me_leaves_no_name_anywhere_and_the_others_play_on(site, crowd):
    ann, bob, cy = crowd.game("Zelda Bob Cy")
    crowd.hand(ann, "146666")
    ann.browser.name = "Zenobia"
    dealer, practice, phone = map(ann.browser.start_table, ("dealer", "practice", "phone"))
    phone.tap("AddPlayer", name="Zeus")
    crowd.roll(dealer, "145566")
    crowd.roll(practice, "145566")
    (shared,) = crowd.table("Dee", "dealer_table")
    ann.browser.join(shared.code)
    report(ann, 2)
    Report.objects.update(happened=[])
    was, cookie = id_of(ann), ann.browser.cookies[COOKIE]

    forget(ann.browser)
    assert [name for name in ("Zelda", "Zenobia", "Zeus") if name in everything()] == []
    assert codes() == {ann.code, shared.code}
    assert not Player.objects.filter(id=was).exists()
    assert ann.browser.cookies[COOKIE] != cookie
    assert "Someone scores 24" in " ".join(bob.browser.get(f"/t/{bob.code}").log)
    crowd.hand(bob, "145555")
    crowd.hand(cy, "145556")
    bob.sees("Cy takes the pot of 30")
    assert "every chip adds up" in run("audit")
    assert chips_of(id_of(ann.browser.start_table("dealer"))) == 1000


def test_forget_me_is_no_way_out_of_a_ban(crowd):
    ann, bob = crowd.table("Ann Bob")
    actions.ban(warrant(), id_of(bob), "Bob", None)
    forget(bob.browser)
    assert "banned" in bob.browser.knock(ann.code)
    assert Player.objects.count() == 1


def test_forget_me_needs_its_token_and_does_no_harm_twice(site, crowd):
    (ann,) = crowd.table("Ann")
    before = site.stored()
    assert ann.browser.request("POST", "/me/").status == 403
    assert site.stored() == before
    forget(ann.browser)
    forget(ann.browser)
    assert not Player.objects.exists()


def rows_a_transaction(work):
    """How many rows each of its transactions wrote on this thread."""
    counts = []

    def count(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if sql.startswith(("UPDATE", "DELETE")):
            within = connection.atomic_blocks[0] if connection.in_atomic_block else object()
            counts.append((within, context["cursor"].rowcount))
        return result

    with connection.execute_wrapper(count):
        work()
    return [sum(wrote for _, wrote in each) for _, each in groupby(counts, itemgetter(0))]


@pytest.mark.parametrize("shared", [False, True], ids=["alone", "with another"])
def test_forget_me_writes_a_long_history_a_batch_at_a_time(crowd, monkeypatch, shared):
    ann, *_ = crowd.game("Zelda Bob") if shared else crowd.table("Zelda", "dealer")
    crowd.roll(ann, "146666")
    if shared:
        ann.tap("Keep", faces=ann.dice)
    table = Table.objects.get()
    hand = table.events.values("kind", "format", "data", "player_id").get(player=id_of(ann))
    versions = range(table.version + 1, table.version + 301)
    Event.objects.bulk_create(Event(table=table, version=at, position=0, **hand) for at in versions)
    Table.objects.update(version=versions[-1])
    monkeypatch.setattr(batches, "SIZE", 20)
    written = rows_a_transaction(lambda: forgetting.forget(id_of(ann)))
    assert sum(written) > 300
    # A batch is so many events, or so many versions with a few events each.
    assert max(written) <= 2 * batches.SIZE
    assert "Zelda" not in everything()
    assert "every chip adds up" in run("audit")


@pytest.mark.parametrize("batches_done", [0, 1, 2])
def test_a_prune_that_is_cut_short_hides_its_table_and_keeps_the_audit_true(
    crowd, monkeypatch, batches_done
):
    (ann,) = crowd.table("Ann", "dealer")
    crowd.roll(ann, "145566")
    ann.leave()
    chips, delete, left = chips_of(id_of(ann)), sql.delete_events, iter(range(batches_done))

    def until_cut_off(table, through):
        if next(left, None) is None:
            raise OperationalError("the connection was lost")
        delete(table, through)

    with monkeypatch.context() as patch:
        patch.setattr(batches, "SIZE", 1)
        patch.setattr(sql, "delete_events", until_cut_off)
        with pytest.raises(OperationalError):
            pruning.delete_table(ann.code)
    assert ann.browser.get(f"/t/{ann.code}").status == 404
    assert "every chip adds up" in run("audit")
    assert run("prune").startswith("Pruned 1 closed table")
    assert (codes(), chips_of(id_of(ann))) == (set(), chips)
    assert "every chip adds up" in run("audit")


def test_a_round_that_ends_during_forget_me_does_not_keep_the_name(crowd, monkeypatch):
    ann, bob, cy = crowd.game("Zelda Bob Cy")
    crowd.hand(ann, "146666")
    unname = erasing._rename_in_events

    def while_they_play_on(table, seats, after):
        unname(table, seats, after)
        if not after:
            crowd.hand(bob, "145555")
            crowd.hand(cy, "145556")

    monkeypatch.setattr(erasing, "_rename_in_events", while_they_play_on)
    forgetting.forget(id_of(ann))
    assert "Zelda" not in everything()


def test_forget_me_that_is_cut_short_at_its_last_events_can_be_done_again(crowd, monkeypatch):
    ann, bob, cy = crowd.game("Zelda Bob Cy")
    crowd.hand(ann, "146666")
    unname = erasing._rename_in_events

    def cut_short(table, seats, after):
        if after:
            raise OperationalError("the connection was lost")
        unname(table, seats, after)
        crowd.hand(bob, "145555")
        crowd.hand(cy, "145556")

    with monkeypatch.context() as patch:
        patch.setattr(erasing, "_rename_in_events", cut_short)
        with pytest.raises(OperationalError):
            forgetting.forget(id_of(ann))
    forgetting.forget(id_of(ann))
    assert "Zelda" not in everything()
