"""Who played best and who was luckiest, and how well a club's members play."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from coach.models import Daily
from tests.clubs.harness import season
from tests.coach.test_my_hands import practise
from tests.support import clubs
from tests.support.cookies import player_id
from tests.tables.party.test_live import end


@pytest.fixture(autouse=True)
def few_decisions(monkeypatch):
    monkeypatch.setattr("coach.review.standouts.FEWEST_DECISIONS", 2)
    monkeypatch.setattr("coach.review.accuracy.ENOUGH", 2)


pytestmark = pytest.mark.one_process


def well(crowd, tab):
    """Two best keeps, with poor dice."""
    crowd.roll(tab, "146622")
    crowd.server.script("11")
    tab.tap("Keep", faces=[1, 4, 6, 6])
    crowd.server.script("1")
    tab.tap("Keep", faces=[1])
    tab.tap("Keep", faces=[1])


def luckily(crowd, tab):
    """Throws three 6s back, and gets them again."""
    crowd.roll(tab, "146666")
    crowd.server.script("666")
    tab.tap("Keep", faces=[1, 4, 6])
    tab.tap("Keep", faces=[6, 6, 6])


@pytest.mark.parametrize(("race", "luck"), [(False, r"\+\d+BobChips"), (True, r"\+\d+%Bob")])
def test_a_finished_game_names_them_on_phones_and_the_big_screen(site, crowd, race, luck):
    ann, bob = crowd.table("Ann Bob")
    assert ann.send({"type": "SetOptions", "race": race}) is None
    clubs.start(crowd, ann, bob.catch_up())
    well(crowd, ann)
    luckily(crowd, bob)
    assert "Played best" not in ann.browser.get(f"/t/{ann.code}/night/1/").text
    ann.tap("EndGame")
    for address in "night/1/", "night/tv":
        text = ann.browser.get(f"/t/{ann.code}/{address}").text.replace("You", "Ann")
        assert re.search(rf"Playedbest100AnnAccuracyLuckiest{luck}", text.replace(" ", ""))


def test_nobody_is_named_on_too_few_decisions(crowd):
    ann, _ = crowd.between_rounds("Ann Bob")
    ann.tap("EndGame")
    assert not re.search("Played best|Luckiest", ann.browser.get(f"/t/{ann.code}/night/1/").text)


def test_a_party_names_them_and_the_next_party_starts_afresh(crowd):
    ann, bob = crowd.table("Ann Bob", "party")
    for better, luckier in (ann, bob), (bob, ann):
        ann.tap("Start")
        well(crowd, better)
        luckily(crowd, luckier)
        end(crowd, ann)
        (source,) = bob.catch_up().html.values("data-source")
        expected = (
            rf"100 accuracy ?Played best ?{better.browser.name}.*Luckiest ?{luckier.browser.name}"
        )
        assert re.search(expected, crowd.person("A television").get(source).text)
        ann.tap("PlayAgain")
        assert ann.browser.get(source).status == 204


def test_a_clubs_season_has_each_members_own_number_and_follows_it(crowd):
    tab = practise(crowd, "Ann", "146666", "146666")
    club = clubs.found(ann := tab.browser)
    clubs.join(crowd.person("Bob"), club)
    assert season(ann, club) == ["– Ann You 0 0 0 100", "– Bob 0 0 0 –"]
    crowd.hand(tab, "146622")
    assert season(ann, club)[0] == "– Ann You 0 0 0 67"
    assert "Accuracy 67 out of 100" in ann.get("/me/").text


def test_a_club_has_this_weeks_daily_from_monday(crowd):
    club, ann, bob = clubs.gather(crowd, "Ann Bob")
    monday = (today := timezone.now().date()) - timedelta(today.weekday())
    for browser, day, marks in (
        (ann, -1, "bbbbbb"),
        (ann, 0, "bcm"),
        (bob, 0, "bbbbmm"),
        (bob, 1, "b"),
    ):
        player = player_id(browser.cookies)
        Daily.objects.create(player_id=player, day=monday + timedelta(day), marks=marks)
    assert "TotalBob41·····5Ann1······1" in ann.get(club).text.replace(" ", "")
