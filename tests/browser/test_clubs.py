"""A club, as friends who play every week meet it."""

import re
from datetime import UTC, datetime, timedelta

from tests.browser import screens
from tests.browser.assertions import expect
from tests.browser.conftest import PARTY_HOST
from tests.browser.players import LAPTOP, start_game


def follow(player, name):
    player.page.get_by_role("link", name=name).first.click()


def has_season(player, *rows):
    lines = player.page.get_by_role("table", name="Season").locator("tbody tr")
    expect(lines).to_have_text([re.compile(r"\s+".join(map(re.escape, it.split()))) for it in rows])


def play_a_night(server, loser, winner):
    start_game(server, loser, winner)
    loser.play(server, "145555/145555")
    winner.play(server, "146665/146665")
    expect(loser.button("Ready")).to_be_visible()
    loser.end_game()
    for player in loser, winner:
        expect(player.button("Play again")).to_be_visible()
        expect(player.page.locator("#share-standings")).to_have_attribute(
            "data-text", re.compile(r"^The Night Owls.*\n.*🥇.*\nSeason 1.*\nNext night")
        )
        player.leave()
        follow(player, "Clubs")
        follow(player, "The Night Owls")


def test_two_nights_of_a_club(server, person):
    party = {"base_url": server.url.replace("127.0.0.1", PARTY_HOST), "locale": "en-GB"}
    ann = person("Ann", timezone_id="Asia/Kolkata", **party)
    bob = person("Bob", LAPTOP, timezone_id="Asia/Tokyo", **party)
    ann.page.goto("/")
    follow(ann, "Clubs")
    ann.field("Club name").fill("The Night Owls")
    ann.field("Your name").fill("Ann")
    ann.tap("Found the club")
    follow(ann, "Choose the rules")
    ann.field("Ante").fill("25")
    ann.tap("Save the rules")
    ann.sees("Saved.")
    next_week = datetime.now(UTC) + timedelta(weeks=1)
    ann.page.get_by_label("Day and time").fill(f"{next_week:%Y-%m-%d}T19:00")
    ann.page.get_by_label("Every week").check()
    ann.tap("Set the next night")
    ann.sees("19:00")

    bob.page.goto(ann.page.url)
    bob.sees("22:30")
    bob.field("Your name").fill("Bob")
    bob.tap("Join the club")
    bob.sees("2 members")
    ann.tap("Start tonight’s table")
    bob.tap("Sit down")  # His page finds the table by itself.
    play_a_night(server, ann, bob)
    has_season(ann, "1 Bob +25 1 1", "2 Ann You −25 1 0")

    bob.tap("Start tonight’s table")
    bob.is_at_a_table()
    ann.page.goto("/")
    follow(ann, "A table is open at The Night Owls")
    ann.tap("Sit down")
    play_a_night(server, bob, ann)
    has_season(ann, "1 Ann You 0 2 1", "1 Bob 0 2 1")
    bob.sees("2 nights played")

    steps = {"You won": "Game 1", "Back": "Records", "Bob": "Make founder", "Remove": "Remove Bob?"}
    for link, words in steps.items():
        follow(ann, link)
        ann.sees(words)
        assert screens.violations(ann.page) == []
    ann.tap("Remove")
    ann.sees("1 member")
    assert screens.violations(ann.page) == []
    bob.sees("The founder has removed you")
