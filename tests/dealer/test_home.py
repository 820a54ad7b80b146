"""The two sides of home, and Find a dealer table."""

import pytest


def tables_on(browser, path):
    links = browser.get(path).html.values("href")
    return [link.removeprefix("/t/") for link in links if link.startswith("/t/")]


def test_each_list_has_only_its_own_public_tables(crowd):
    friends, shared, alone, private = (
        crowd.person("Ann").start_table(game)
        for game in ("friends", "dealer_table", "dealer", "dealer_table")
    )
    private.tap("SetPrivate")
    bob = crowd.person("Bob")
    assert tables_on(bob, "/dealer/find/") == [shared.code]
    assert tables_on(bob, "/find/") == [friends.code]
    assert "only to the browser that began it" in bob.knock(alone.code)


def test_a_dealer_table_is_listed_as_open_even_in_a_round(crowd):
    crowd.person("Ann").start_table("dealer_table").tap("Ready")
    assert "Ann’s table Open" in crowd.person("Bob").get("/dealer/find/").text


@pytest.mark.parametrize(("side", "game"), [("/", "friends"), ("/dealer/", "dealer")])
def test_enter_presses_the_main_button_of_the_side(site, crowd, side, game):
    code = crowd.person("Ann").post(side, name="Ann").headers["Location"].removeprefix("/t/")
    assert site.state(code).seating.solo == (game == "dealer")


def test_a_code_works_on_either_side(site, crowd):
    [ann] = crowd.table("Ann")
    crowd.person("Bob").post("/dealer/", name="Bob", code=ann.code.lower())
    assert site.seated(ann.code) == ["Ann", "Bob"]


def test_a_refusal_stays_on_its_side_and_marks_only_the_field_at_fault(crowd):
    ann = crowd.person("Ann")
    for fields, invalid in (
        ({"name": " ", "code": "AAAAAA"}, ["name"]),
        ({"name": "Ann", "code": "AAAAAA"}, ["code"]),
        ({"name": "Ann", "go": "poker"}, []),
    ):
        html = ann.post("/dealer/", **fields).html
        assert "Play the dealer" in html.text
        assert [found["name"] for _, found in html.elements if "aria-invalid" in found] == invalid
    assert "not a game that we have" in html.text


def test_both_sides_lead_back_to_every_game_in_progress(crowd):
    ann = crowd.person("Ann")
    codes = [ann.start_table(game).code for game in ("dealer", "dealer_table", "friends")]
    assert tables_on(ann, "/") == tables_on(ann, "/dealer/") == codes[::-1]
    assert "Back to The dealer" in ann.get("/").text
