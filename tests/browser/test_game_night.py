"""One phone, the race, the big screen, the pause and bots, at a real server."""

from playwright.sync_api import expect

from tests.browser.players import LAPTOP, gather, start_game


def name_players(phone, *names):
    for number, name in enumerate(names, start=2):
        if number > 2:
            phone.tap("Add a player")
        phone.field(f"Name of player {number}").fill(name)
        phone.field(f"Name of player {number}").press("Enter")
        expect(phone.log).to_contain_text(f"is now called {name}")


def test_a_whole_game_on_one_phone_survives_closing_the_browser(server, person):
    phone = person("Ann")
    phone.open("Pass one phone around")
    name_players(phone, "Bob", "Cyd")
    server.script("1 6 6")
    phone.tap("Start game")
    phone.sees("Pass the phone to Ann")
    phone.play(server, "145556/145556")
    phone.sees("Pass the phone to Bob")
    phone.sees("Beat 21, set by Ann, for a pot of 30.")
    phone.play(server, "146623")
    expect(phone.dice).to_have_count(6)

    # A cookie with no expiry date would not outlive the browser.
    lasting = [cookie for cookie in phone.context.cookies() if cookie["expires"] > 0]
    phone.context.close()
    phone = person("Ann", storage_state={"cookies": lasting})
    phone.page.goto("/")
    phone.page.get_by_role("link", name="Back to One phone").click()
    server.script("65")
    phone.select("1466")
    phone.tap("Keep 4 · roll 2")
    expect(phone.dice).to_have_count(2)
    phone.select("65")
    phone.tap("Keep 2 · finish")
    phone.play(server, "222222")
    phone.sees("Bob takes the pot")

    phone.tap("Change ante")
    phone.field("Ante").fill("50")
    phone.tap("Set ante")
    phone.remove("Remove Cyd")
    expect(phone.players).to_have_count(2)
    phone.tap("Next round")
    phone.play(server, "142222/142222")
    phone.play(server, "146666/146666")
    phone.end_game()
    phone.sees("Ann wins the night")
    expect(phone.seat("Ann")).to_contain_text("+40")

    phone.tap("Leave table")
    phone.tap("Pass one phone around")
    expect(phone.players).to_have_count(2)
    expect(phone.field("Name of player 2")).to_have_value("Bob")


def test_a_race_at_a_table_with_its_score_sheet(server, person):
    ann, bob = person("Ann"), person("Bob", LAPTOP)
    gather(ann, bob)
    ann.tap("Race")
    ann.field("Target").fill("40")
    ann.field("Target").press("Enter")
    ann.choose_rules("Equal turns")
    bob.sees("Race to 40")
    bob.sees("Equal turns")
    start_game(server, ann, bob)
    ann.play(server, "146666/146666")
    bob.play(server, "145555/145555")
    ann.play(server, "144444/144444")

    bob.tap("Score sheet")
    rows = bob.page.get_by_role("table").get_by_role("row")
    expect(rows).to_have_count(4)
    for row, scores in enumerate([["24", "20"], ["16", ""], ["40", "20"]], start=1):
        expect(rows.nth(row).get_by_role("cell")).to_have_text(scores)
    bob.tap("Close")
    bob.play(server, "145556/145556")
    ann.sees("Bob wins the race")


def test_the_big_screen_follows_a_game_and_takes_no_seat(server, person):
    ann, bob, tv = person("Ann"), person("Bob"), person("Television", LAPTOP)
    link = gather(ann)
    tv.page.goto(f"{link}/tv")
    expect(tv.page.get_by_role("img", name="QR code")).to_be_visible()
    bob.join(link)
    expect(tv.players).to_have_count(2)
    start_game(server, ann, bob)
    ann.play(server, "145556")
    expect(tv.page.get_by_role("img", name="Rolled: 1 4 5 5 5 6")).to_be_visible()
    ann.select("145556")
    ann.tap("Keep 6")
    expect(tv.page.locator(".beat")).to_contain_text("21")
    bob.play(server, "146666/146666")
    tv.sees("Bob takes the pot")
    expect(tv.seat("Bob")).to_contain_text("+10")
    expect(tv.page.get_by_role("button")).to_have_accessible_name("Language")
    expect(ann.players).to_have_count(2)


def test_a_clock_of_minutes_fits_inside_its_ring(server, person):
    ann, bob, tv = person("Ann"), person("Bob"), person("Television", LAPTOP)
    tv.page.goto(f"{gather(ann, bob)}/tv")
    ann.choose_rules("5 min")
    bob.sees("5 minutes a move")

    def share_of_the_ring(viewer):
        clock = viewer.page.get_by_role("timer")
        expect(clock).to_contain_text(":")
        return clock.evaluate("""clock => {
            const digits = new Range();
            digits.selectNodeContents(clock);
            return digits.getBoundingClientRect().width / clock.getBoundingClientRect().width;
        }""")

    start_game(server, ann, bob)
    assert share_of_the_ring(ann) < 0.8
    assert share_of_the_ring(tv) < 0.8
    ann.play(server, "145556/145556")
    bob.play(server, "146666/146666")
    ann.tap("Ready")
    bob.sees("Tap Ready")
    assert share_of_the_ring(bob) < 0.8


def test_everyone_sees_a_pause_and_the_dice_are_still_there_after_it(server, person):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    ann.choose_rules("2 min")
    bob.sees("2 minutes a move")
    start_game(server, ann, bob)
    ann.play(server, "123456")
    ann.select("14")
    ann.tap("Menu")
    ann.tap("Pause")
    bob.sees("Every clock has stopped. Ann can resume.")
    expect(bob.page.get_by_role("timer")).to_have_count(0)
    ann.tap("Resume")
    ann.tap("Keep 2 · roll 4")
    expect(bob.log).to_contain_text("Ann keeps 1, 4.")


def test_one_person_plays_a_round_against_two_bots(server, person):
    ann = person("Ann")
    ann.open("Start a table")
    for strength in "Casual", "Perfect":
        ann.tap("Add a bot")
        ann.tap(strength)
        expect(ann.seat(f"{strength} bot")).to_contain_text("Ready")
    server.script("1 6 6")
    ann.tap("Start game")
    ann.play(server, "145555")
    ann.select("145555")
    server.script("146666 222222")
    ann.tap("Keep 6")
    ann.sees("Casual bot takes the pot")
    expect(ann.seat("Perfect bot")).to_contain_text("Cooked")
    ann.remove("Remove Casual bot")
    expect(ann.players).to_have_count(2)
    ann.tap("Ready")
    ann.sees("Round 2")
