"""Hands of a race that were stored without their rivals' totals."""

import json

import pytest

from tables.models import Event
from tests.coach.test_my_hands import downloaded


def store_as_before():
    for row in Event.objects.filter(kind="HandEnded"):
        row.data, row.format = json.dumps(json.loads(row.data) | {"played_for": None}), 2
        row.save()


def racing(site, crowd, **options):
    ann, bob, cy = tabs = crowd.table("Ann Bob Cy")
    assert ann.send({"type": "SetOptions", "race": True, "target": 40} | options) is None
    for guest in bob, cy:
        guest.catch_up().tap("Ready")
    site.script("1 6 6")
    ann.tap("Start")
    return tabs


@pytest.mark.parametrize("equal_turns", [False, True])
def test_they_are_judged_from_their_tables_events_as_if_they_had_them(site, crowd, equal_turns):
    ann, bob, cy = tabs = racing(site, crowd, equal_turns=equal_turns)
    for tab, faces in zip(
        tabs * 2, ["146622", "145555", "223355", "142222", "146666"], strict=False
    ):
        crowd.hand(tab, faces)
    if equal_turns:
        crowd.hand(cy, "146655")
    judged = [downloaded(tab) for tab in tabs]
    store_as_before()
    assert [downloaded(tab) for tab in (ann, bob, cy)] == judged
    assert judged[0][0]["cost"] > 0


def test_one_whose_round_was_never_recorded_is_listed_but_not_judged(site, crowd):
    ann, *_ = racing(site, crowd)
    crowd.hand(ann, "146622")
    store_as_before()
    (hand,) = downloaded(ann)
    assert (hand["score"], hand["cost"], hand["rolls"][0]["keep_cost"]) == (16, None, None)
    page = ann.browser.get("/hands/?show=all").text
    assert "Not judged" in page
    assert "out of 100" not in page + ann.browser.get("/me/").text
    assert ann.browser.get("/hands/hands.xlsx").status == 200
