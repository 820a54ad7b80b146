"""A party that a release stored goes on, and ends, as it would have in that release."""

import pytest

from tables.models import Table
from tables.rules.dice import SeededDice
from tests.releases.dumps import tick
from tests.releases.playing import party_sheet, party_step
from tests.support.rigged import fair_roll

pytestmark = pytest.mark.one_process


def test_finished_parties_show_the_standings_that_the_release_showed(later_dump):
    later_dump.assert_shows_the_same("/t/", at_least=10)


def test_every_party_plays_on_to_the_podium_that_the_release_reached(site, later_dump, monkeypatch):
    """Its secret decides its dice, so with the same keeps every later hand is the same too."""
    monkeypatch.setattr(SeededDice, "roll", fair_roll)
    notes = later_dump.notes
    assert len(notes["parties"]) >= 20
    for label, then in notes["parties"].items():
        code, site.now = notes["tables"][label], notes["now"]
        tabs = [later_dump.browser(name).open(code) for name in then["dice"]]
        assert sorted(then["dice"]) == sorted(later_dump.names_at(code, present=True)), label
        assert {tab.browser.name: tab.catch_up().dice for tab in tabs} == then["dice"], label
        was_over, greeted_at = bool(party_sheet(tabs[0])), None
        for _ in range(200):
            if greeted_at is None and "It’s " in tabs[0].catch_up().html.text:
                greeted_at = site.now
            if party_sheet(tabs[0]):
                break
            if not party_step(tabs):
                site.now = max(site.now, Table.objects.get(code=code).due_at)
                tick(site, code)
        assert party_sheet(tabs[0]) == then["sheet"], label
        finish = notes["finishes"].get(code)
        assert ("It’s " in tabs[0].html.text) == bool(finish), label
        if finish and not was_over:
            assert greeted_at == pytest.approx(finish, abs=0.1), label
        assert not site.faults(code), label
        for tab in tabs:
            site.hang_up(tab)


def test_a_claim_that_was_open_can_be_granted(later_dump):
    for label in "party, claims", "pot, claim pending":
        code = later_dump.notes["tables"][label]
        assert "Tobias" not in later_dump.names_at(code, present=True)
        later_dump.browser("Boris").open(code).tap("AnswerClaim", granted=True)
        assert "Tobias" in later_dump.names_at(code, present=True)
