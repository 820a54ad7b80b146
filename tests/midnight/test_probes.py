"""Health, metrics and the log."""

import json
import logging

from django.db import OperationalError
from prometheus_client.parser import text_string_to_metric_families

from midnight.logs import Outages

TOKEN = "a token for prometheus"


def metrics(browser):
    page = browser.get("/metrics", {"Authorization": f"Bearer {TOKEN}"})
    families = text_string_to_metric_families(page.source)
    return {sample.name: sample.value for family in families for sample in family.samples}


def test_health_answers_by_any_name_and_makes_no_player(crowd):
    monitor = crowd.person("A monitor")
    page = monitor.get("/health", {"Host": "10.0.0.5"})
    assert (page.status, json.loads(page.source), monitor.cookies) == (200, {"database": "ok"}, {})


def test_metrics_need_a_token_and_by_default_there_is_none(crowd, settings):
    stranger = crowd.person("Mal")
    for guess in ("", "Bearer ", "Bearer None"):
        assert stranger.get("/metrics", {"Authorization": guess}).status == 404
    settings.METRICS_TOKEN = TOKEN
    for guess in ("", "Bearer é", f"Bearer {TOKEN[:-1]}"):
        assert stranger.get("/metrics", {"Authorization": guess}).status == 404


def test_metrics_count_sockets_tables_moves_and_refusals(crowd, settings):
    settings.METRICS_TOKEN = TOKEN
    ann, _ = crowd.game("Ann Bob")
    roll, before = ann.command("Roll"), metrics(ann.browser)
    assert [ann.send(roll) is None for _ in range(3)] == [True, False, False]
    after = metrics(ann.browser)
    assert (after["midnight_sockets"], after["midnight_tables"]) == (2, 1)
    counters = ("midnight_move_seconds_count", "midnight_refusals_total")
    assert [after[name] - before[name] for name in counters] == [1, 2]


def test_an_outage_is_one_line_but_every_other_error_is_logged_whole():
    def failure(error):
        fields = {"msg": "Table %s failed.", "args": "ABCDEF", "exc_info": (None, error, None)}
        return logging.makeLogRecord(fields | {"levelno": logging.ERROR})

    outages = [failure(OperationalError("it is down\nDETAIL: a row")) for _ in range(3)]
    bugs = [failure(KeyError()) for _ in range(2)]
    logged = list(filter(Outages().filter, outages + bugs))
    assert logged == [outages[0], *bugs]
    assert (
        logging.Formatter().format(logged[0])
        == "The database failed (it is down). Table ABCDEF failed."
    )
    assert all(bug.exc_info for bug in bugs)
