"""Practice, My hands, the explorer and How to play, in a browser."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screens import check


def selected(player):
    return player.page.get_by_role("button", name="Die showing", pressed=True)


def test_a_round_of_yours_with_the_card_use_it_and_a_costly_pick(server, person):
    ann = person("Ann")
    ann.open("Practice solo")
    expect(ann.button("Yours")).to_have_attribute("aria-pressed", "true")
    ann.play(server, "145555/145555")
    ann.sees("Hand 1: 20")

    ann.play(server, "123356")
    card = ann.page.get_by_role("region", name="Coach")
    expect(card.get_by_text("The 1 can wait")).to_be_hidden()
    check(ann)
    ann.tap("Coach’s best keep Keep the 6 alone")
    expect(card.get_by_text("The 1 can wait")).to_be_visible()
    expect(card.get_by_role("term")).to_have_text(["Win", "Beat", "Tie", "Qualify", "Average"])
    expect(card.get_by_role("definition").first).to_have_text("54.3%")
    ann.select("16")
    ann.sees("That costs 5.4% in Win")
    check(ann)
    ann.tap("Use it")
    expect(ann.button("Keep")).to_be_focused()
    expect(selected(ann)).to_have_accessible_name("Die showing 6")
    ann.sees("The best keep: it costs 0")
    server.script("14556")
    ann.tap("Keep 1 · roll 5")
    ann.sees("Keep them all")
    ann.tap("Use it")
    ann.tap("Keep 5 · finish")
    ann.sees("Every keep was a best one")

    ann.tap("Hide the hint")
    ann.play(server, "146622/146622")
    ann.sees("That cost")
    scores = ann.page.get_by_role("list", name="This round").get_by_role("listitem")
    expect(scores).to_have_text(["Hand 1: 20", "Hand 2: 22", "Hand 3: Cooked"])
    check(ann)


def test_a_mistake_is_reviewed_downloaded_and_tried_again(server, person):
    ann = person("Ann")
    ann.open("Practice solo")
    ann.play(server, "146623/1466 25/25")
    ann.sees("One keep cost 1.5 points")
    ann.tap("Menu")
    ann.page.get_by_role("link", name="My hands").click()
    ann.sees("Cost 1.5 points")
    check(ann)
    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Download JSON").click()
    assert json.loads(Path(download.value.path()).read_text())["hands"][0]["score"] == 19

    ann.page.get_by_role("link", name="Explore this roll").click()
    ann.sees("Keeping them both cost 1.5 points")
    check(ann)
    ann.page.get_by_role("link", name="Back").click()

    ann.tap("Try again")
    ann.is_connected()
    expect(ann.page.get_by_role("img", name="Kept: 1 4 6 6")).to_be_visible()
    ann.sees("You choose first")
    ann.select("5")
    server.script("6")
    ann.tap("Keep 1 · roll 1")
    ann.sees("That was a best keep")
    ann.sees("Your round goes on with hand 2.")


def test_a_roll_in_practice_is_explored_against_the_dealer_and_then_played_on(server, person):
    ann = person("Ann")
    ann.open("Practice solo")
    ann.play(server, "422646")
    ann.sees("Keep just one 4")
    ann.tap("Menu")
    ann.page.get_by_role("link", name="Explore this roll").click()
    ann.sees("Your roll in practice")
    for roll in "123456", "112233":
        ann.field("Roll").fill(roll)
        with ann.page.expect_navigation():
            ann.tap("Rank the keeps")
    ann.sees("Any roll, with every keep ranked")
    ann.page.get_by_role("link", name="Back").click()
    ann.is_connected()
    ann.tap("Leave table")
    ann.shows("Your round of Yours is not finished")
    ann.tap("Stay")
    expect(ann.dice).to_have_count(6)

    ann.page.goto("/explorer/?roll=422646")
    ann.page.get_by_role("combobox", name="Game").select_option("Against the dealer")
    expect(ann.page.get_by_role("combobox", name="Score to beat")).to_be_hidden()
    ann.field("Main bet").fill("200")
    ann.tap("Rank the keeps")
    ann.sees("A bet of 200 against the dealer")
    check(ann)


def test_a_position_in_the_explorer_is_shared_by_its_address(person):
    ann, bob = person("Ann"), person("Bob")
    ann.page.goto("/explorer/")
    ann.field("Kept dice").fill("1 4")
    ann.tap("Rank the keeps")
    ann.sees("these come to 8")
    ann.field("Roll").fill("4556")
    ann.page.get_by_role("combobox", name="Game").select_option("Pot game")
    ann.page.get_by_role("combobox", name="Score to beat").select_option("18")
    ann.page.get_by_role("combobox", name="Still to roll").select_option("3")
    ann.page.get_by_role("combobox", name="Players").select_option("6")
    ann.tap("Rank the keeps")
    ann.sees("All 11 keeps")

    bob.page.goto(ann.page.url)
    bob.sees("18 to beat, 3 players to roll")
    bob.sees("Keep the 6 alone")
    expect(bob.page.get_by_role("row")).to_have_count(12)
    check(bob)


def test_how_to_play_opens_from_a_table_without_giving_up_the_seat(person):
    ann = person("Ann")
    ann.open("Start a table")
    table = ann.page
    ann.from_the_menu("How to play")
    expect(table.get_by_role("dialog", name="How to play")).to_contain_text("You need a 1 and a 4.")
    with table.context.expect_page() as opened:
        table.get_by_role("link", name="Read the full rules").click()
    ann.page = opened.value
    ann.sees("Roll six dice")
    check(ann)
    ann.page.get_by_role("link", name="Back to your table").first.click()
    expect(ann.seat("Ann")).to_be_visible()
