"""A game in review at a real server: who may see it, and which game they see."""

import pytest

from tests.support.client import Html
from tests.tables.friends.recap.harness import read_csv


def review(tab):
    browser = tab.browser
    return browser.get(browser.get(f"/t/{tab.code}/night/").headers["Location"])


def rounds(tab, round_id=1):
    return tab.browser.get(f"/t/{tab.code}/night/{round_id}/rounds.csv")


def recap(tab):
    (source,) = tab.catch_up().html.values("hx-get")
    return tab.browser.get(source, {"HX-Request": "true"})


def play_again(crowd, host, guest, **options):
    """A second game, of one round that the host wins."""
    host.tap("PlayAgain")
    guest.tap("PlayAgain")
    assert host.send({"type": "SetOptions", **options}) is None
    guest.tap("Ready")
    crowd.server.script("1 6")
    host.tap("Start")
    crowd.hand(host, "145555")
    crowd.hand(guest, "146664")


@pytest.fixture
def ended(crowd):
    ann, bob, cy = crowd.between_rounds("Ann Bob Cy")
    ann.tap("EndGame")
    return ann, bob, cy


def test_the_standings_screen_fetches_the_rest_in_its_readers_words(ended):
    ann, _, cy = ended
    assert "You hand 10 to Cy Bob hands 10 to Cy" in recap(ann).text
    assert "Ann hands 10 to you" in recap(cy).text
    assert "Best hand 24 Cy" in recap(ann).text


def test_the_rounds_download_as_csv(ended):
    answer = rounds(ended[0])
    assert answer.headers["Content-Disposition"].startswith("attachment")
    assert [",".join(row.values()) for row in read_csv(answer)] == [
        "1,Ann,1,4,5,5,5,5,20,Scored,30,-10,-10",
        "1,Bob,1,4,5,5,5,5,20,Scored,30,-10,-10",
        "1,Cy,1,4,6,6,6,6,24,Won,30,20,20",
    ]


def test_names_stay_text_in_the_file_and_on_the_page(crowd):
    host, _ = crowd.between_rounds("=1+1 <b>Bob</b>")
    host.tap("EndGame")
    assert [row["Player"] for row in read_csv(rounds(host))] == ["'=1+1", "<b>Bob</b>"]
    assert "You hand 10 to <b>Bob</b>" in recap(host).text


def test_a_leaver_finds_square_up_from_the_door(crowd):
    ann, bob, _ = crowd.between_rounds("Ann Bob Cy")
    bob.leave()
    assert f"/t/{bob.code}/night/" in bob.catch_up().html.values("href")
    assert "If the game ended now" in review(bob).text
    ann.tap("EndGame")
    assert "Final standings" in review(bob).text
    assert "You hand 10 to Cy" in review(bob).text
    assert "Bob hands 10 to Cy" in recap(ann).text


def test_the_home_screen_leads_a_leaver_to_square_up_until_they_play_elsewhere(crowd):
    ann, bob, _ = crowd.between_rounds("Ann Bob Cy")
    standings = f"/t/{bob.code}/night/"
    bob.leave()
    assert standings in bob.browser.get("/").html.values("href")
    assert standings not in ann.browser.get("/").html.values("href")

    practice = bob.browser.start_table("practice")
    crowd.hand(practice, "145555")
    practice.leave()
    assert "Standings" not in bob.browser.get("/").text


def test_a_game_that_everyone_walked_away_from_can_still_be_squared_up(crowd):
    tabs = crowd.between_rounds("Ann Bob")
    for tab in tabs:
        tab.leave()
    closed = tabs[0].browser.get(f"/t/{tabs[0].code}")
    assert "Standings and Square up" in closed.text
    assert "Final standings" in review(tabs[0]).text
    assert "You hand 10 to Bob" in review(tabs[0]).text


def test_a_round_being_played_is_left_out_of_the_standings_so_far(crowd):
    ann, bob = crowd.between_rounds("Ann Bob")
    ann.tap("Ready")
    bob.tap("Ready")
    assert "Standings so far" in review(ann).text
    assert "You hand 10 to Bob" in review(ann).text


def test_play_again_starts_level_and_keeps_the_earlier_game(crowd, ended):
    ann, bob, cy = ended
    cy.leave()
    earlier = rounds(ann).source
    play_again(crowd, ann, bob, ante=25)
    ann.tap("EndGame")
    assert [(row["Round"], row["Net"]) for row in read_csv(rounds(ann, 2))] == [
        ("1", "-25"),
        ("1", "25"),
    ]
    assert rounds(ann).source == earlier
    assert f"/t/{ann.code}/night/1/" in review(ann).html.values("href")
    assert "Ann hands 10 to you" in review(cy).text
    assert f"/t/{ann.code}/night/2/" in review(cy).html.values("href")


def test_a_race_after_a_pot_game_has_a_score_sheet_and_no_square_up(crowd):
    ann, bob = crowd.between_rounds("Ann Bob")
    ann.tap("EndGame")
    play_again(crowd, ann, bob, race=True, target=25)
    crowd.hand(ann, "145555")
    assert "Total of 25 40 22" in Html(recap(ann).source.replace("<td", " <td")).text
    assert "Square up" not in recap(ann).text
    assert [row["Total"] for row in read_csv(rounds(ann, 3))] == ["20", "22", "40", "22"]
    assert "Net" in read_csv(rounds(ann, 1))[0]


def test_a_stranger_and_someone_who_only_asked_are_kept_out(crowd):
    ann, _ = crowd.between_rounds("Ann Bob")
    asker = crowd.person("Cy")
    assert asker.knock(ann.code) is None
    for browser in asker, crowd.person("Di"):
        assert "Square up" not in browser.get(f"/t/{ann.code}").text
        for path in "", "1/", "1/rounds.csv":
            answer = browser.get(f"/t/{ann.code}/night/{path}")
            assert answer.status == 403
            assert "Bob" not in answer.text


def test_one_phones_game_opens_only_in_its_own_browser(crowd):
    phone = crowd.person("Ann").start_table("phone")
    crowd.server.script("1 6")
    phone.tap("Start")
    crowd.hand(phone, "145555")
    crowd.hand(phone, "146666")
    phone.tap("EndGame")
    assert "Ann hands 10 to Player 2" in recap(phone).text
    answers = [
        crowd.person("Di").get(f"/t/{phone.code}/night/{path}")
        for path in ("", "1/", "1/rounds.csv", "tv")
    ]
    assert [answer.status for answer in answers] == [403, 403, 403, 204]
    phone.leave()
    assert "Ann hands 10 to Player 2" in review(phone).text


def test_the_big_screen_has_the_review_only_while_it_shows_the_standings(crowd, ended):
    television, address = crowd.person("TV"), f"/t/{ended[0].code.lower()}/night/tv"
    assert "Ann hands 10 to Cy" in television.get(address).text
    for tab in ended:
        tab.tap("PlayAgain")
    assert television.get(address).status == 204


def test_before_any_round_there_are_no_standings(crowd):
    ann, _ = crowd.game("Ann Bob")
    assert "No standings yet" in ann.browser.get(f"/t/{ann.code}/night/").text
    assert ann.browser.get(f"/t/{ann.code}/night/tv").status == 204


def test_a_round_that_was_never_played_is_not_found_and_reading_changes_nothing(site, ended):
    ann, before = ended[0], site.stored()
    assert [rounds(ann, n).status for n in (0, 1, 2, "9" * 5000)] == [404, 200, 404, 404]
    assert ann.browser.get("/t/OOOOOO/night/").status == 404
    assert site.stored() == before
