"""The second half of a double tap never presses what the first half put under the finger."""

from playwright.sync_api import expect

from tests.browser.players import gather


def double_tap(player, words, answered):
    """The page's time stands still, so the server always answers between the two taps."""
    button, clock = player.button(words), player.page.clock
    button.click(trial=True)
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    player.stop_the_clock()
    player.page.mouse.click(*spot)
    expect(answered).to_be_visible()
    player.page.mouse.click(*spot)
    clock.resume()


def test_a_double_tap_on_ready_leaves_the_player_ready(person):
    ann, bob = person("Ann"), person("Bob")
    bob.page.clock.install()
    gather(ann, bob)
    double_tap(bob, "Ready", bob.page.get_by_role("button", name="Ready", pressed=True))
    person("Cyd").join(ann.page.url)
    ann.sees("2 of 3 ready")


def test_a_double_tap_on_one_phone_removes_one_player_and_rolls_for_nobody_else(server, person):
    phone = person("Ann")
    phone.page.clock.install()
    phone.open("Pass one phone around")
    for players in 3, 4:
        phone.tap("Add a player")
        expect(phone.players).to_have_count(players)
    double_tap(phone, "Remove Player 2", phone.page.get_by_text("3 of 12"))
    phone.field("Name of player 2").fill("Bob")
    phone.field("Name of player 2").press("Enter")
    expect(phone.log).to_contain_text("Player 3 is now called Bob")
    expect(phone.players).to_have_count(3)
    server.script("1 6 6")
    phone.tap("Start game")
    phone.play(server, "145556")
    phone.select("145556")
    double_tap(phone, "Keep 6", phone.button("Roll 6 dice"))
    phone.play(server, "146666/146666")
    phone.play(server, "222222")
    phone.sees("Bob takes the pot")
