"""Seeded messages, forms and damage to snapshots: no 500, and a refusal changes nothing."""

import json
from functools import reduce
from operator import getitem
from typing import get_args

import pytest
from django.db.models import F
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from tables.live.messages import read_command
from tables.models import Table
from tables.modes import MODES
from tables.rules.commitments import AddEntropy
from tables.storage import store
from tests.moderation.moderator import id_of

# What a test needs to happen at least once is an explicit example, and is never left to chance.
# One example leaves the site as it is for the next, so none can be replayed in order to shrink it.
seeded = settings(
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
NUMBERS = st.integers(-2, 13) | st.integers() | st.sampled_from([2**31, 2**63, -(2**63), 10**30])
TEXT = st.text(max_size=30) | st.sampled_from(["", "\x00", "20", "２０", "1e9", "top", "odd", "%s"])
ATOMS = st.none() | st.booleans() | NUMBERS | st.floats(allow_nan=False) | TEXT
JSON = st.recursive(
    ATOMS,
    lambda inner: st.lists(inner, max_size=7) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)
CHOICE = st.sampled_from(range(1000))
KINDS = ("offered", "borrowed", "changed", "shaped", "anything")
# Every table takes this from a player who has not sent it before.
ENTROPY = {"type": "AddEntropy", "round": 1, "entropy": "ab" * 16}
FIELDS = ("name", "code", "go", "colour", "seat", "reason", "note")
FORMS = ("/", "/dealer/", "/colour", "/t/{}/join", "/name", "/t/{}/report", "/t/{}x/join")
PAGES = (
    "/",
    "/learn/",
    "/tv/",
    "/dealer/",
    "/find/",
    "/me/",
    "/hands/",
    "/t/{}",
    "/t/{}/tv",
    "/t/{}/night/",
)


@pytest.fixture(params=["friends", "phone", "practice", "dealer", "dealer_table"])
def tabs(request, site, crowd):
    """The host first, and a stranger last."""
    game = request.param
    if game == "friends":
        tabs = crowd.game("Ann Bob")
    else:
        tabs = crowd.table("Ann Bob" if game == "dealer_table" else "Ann", game)
    return [*tabs, crowd.person("Wes").open(tabs[0].code)]


def pick(options, number):
    """The choices depend on the game so far, so Hypothesis gives only a number."""
    return list(options)[number % len(options)]


def message(tab, kind, which, values):
    """What the page offers, that with one field changed, any command's shape, or anything."""
    offered = [json.loads(it) for it in tab.catch_up().html.values("data-command")]
    if offered and kind in ("offered", "borrowed", "changed"):
        command = pick(offered, which)
        command |= {"faces": tab.dice[:2]} if command["type"] == "Keep" else {}
        return command | ({pick(command, which // 7): values[0]} if kind == "changed" else {})
    if kind == "anything":
        return values[0]
    shape = pick([*get_args(MODES[Table.objects.get().game].game.commands), AddEntropy], which)
    return dict(zip(shape.__struct_fields__, values, strict=False), type=shape.__name__)


def places(value, path=()):
    inside = value.items() if isinstance(value, dict) else ()
    for key, inner in enumerate(value) if isinstance(value, list) else inside:
        yield (*path, key)
        yield from places(inner, (*path, key))


def test_any_message_is_obeyed_or_refused_with_nothing_changed(site, tabs):
    refusals = []

    @seeded
    @given(CHOICE, st.sampled_from(KINDS), CHOICE, st.lists(ATOMS | JSON, min_size=1, max_size=5))
    @example(who=-1, kind="borrowed", which=0, values=[None])
    @example(who=0, kind="anything", which=0, values=[None])
    @example(who=0, kind="anything", which=0, values=["a" * 5000])
    @example(who=0, kind="anything", which=0, values=[ENTROPY])
    def send(who, kind, which, values):
        tab = pick([tabs[0], *tabs], who)
        page = tabs[0] if kind == "borrowed" else tab
        text, before = json.dumps(message(page, kind, which, values)), site.stored()
        refusals.append(refusal := tab.send(text))
        assert site.complaints() == "", text
        assert refusal is None or site.stored() == before, text

    send()
    assert None in refusals
    assert len(set(refusals)) > 2
    assert site.faults(tabs[0].code) == []


def test_any_form_is_accepted_or_refused_with_nothing_changed(site, crowd):
    ann, _ = crowd.game("Ann Bob")
    browsers, refused = [ann.browser, crowd.person("Cy")], []
    meant = st.sampled_from([*MODES, "join", "find", "sky", "2", "name", ann.code])
    fields = st.fixed_dictionaries({}, optional=dict.fromkeys(FIELDS, meant | TEXT | NUMBERS))

    @settings(seeded, max_examples=100)
    @given(st.sampled_from(browsers), st.sampled_from(FORMS), fields)
    @example(ann.browser, "/colour", {"colour": "sky"})
    @example(ann.browser, "/colour", {"colour": "tartan"})
    def post(browser, form, fields):
        before = site.stored()
        response = browser.post(form.format(ann.code), **fields)
        assert response.status < 500
        refused.append(response.status != 302 and bool(response.text))
        assert not refused[-1] or site.stored() == before

    post()
    assert set(refused) == {True, False}


@pytest.mark.slow
def test_any_damage_to_a_snapshot_gets_no_500_and_harms_no_other_table(site, crowd, tabs):
    ann, (cy,) = tabs[0], crowd.table("Cy")
    command = ann.catch_up().offers("Roll", "Ready", "Start")
    for tab in tabs:
        site.hang_up(tab)
    row = Table.objects.filter(code=ann.code)
    whole, statuses = row.get().snapshot, set()

    @settings(seeded, max_examples=12)
    @given(CHOICE, st.booleans(), JSON)
    @example(where=0, remove=True, value=None)
    def damage(where, remove, value):
        state = json.loads(whole)
        *path, last = pick(list(places(state)), where)
        holder = reduce(getitem, path, state)
        holder.pop(last) if remove else holder.__setitem__(last, value)
        row.update(snapshot=json.dumps(state), version=F("version") + 1)
        before = site.stored()
        statuses.update(ann.browser.get(page.format(ann.code)).status for page in PAGES)
        assert site.stored() == before
        try:
            store.apply(ann.code, read_command(row.get().game, json.dumps(command)), id_of(ann))
        except Exception:
            assert site.stored() == before
        statuses.add(ann.browser.post("/name", name="Ann").status)
        statuses.add(ann.browser.post("/", name="Ann", go="phone").status)

    damage()
    assert {200, 503} <= statuses <= {200, 302, 403, 404, 503}
    assert f"Table {ann.code} " in site.complaints()
    cy.tap("SetPrivate", private=True)
