"""What the page itself owes a player: a steady selection, the keyboard, and a spoken log."""

from playwright.sync_api import expect

from tests.browser.conftest import PARTY_HOST
from tests.browser.players import gather, start_game


def test_other_peoples_doings_disturb_neither_a_selection_nor_the_focus(server, person):
    ann, bob = person("Ann"), person("Bob")
    link = gather(ann, bob)
    start_game(server, ann, bob)
    ann.play(server, "123456")
    ann.select("14")

    bob.tap("React")
    bob.tap("🔥")
    ann.sees("🔥")
    person("Cyd").join(link, "Ask to join")
    ann.sees("asks to join")
    bob.page.reload()
    bob.is_connected()

    expect(ann.page.get_by_role("button", name="Die", pressed=True)).to_have_count(2)
    expect(ann.button("Die showing 4")).to_be_focused()
    expect(ann.button("Keep 2 · roll 4")).to_be_enabled()


def test_an_arrival_leaves_half_typed_text_alone(server, person):
    ann, bob = person("Ann"), person("Bob")
    bob.page.goto(link := gather(ann))
    bob.field("Your name").fill("Half a na")
    ann.field("Ante").fill("12")
    person("Cyd").join(link)
    for typist, field, text in (bob, "Your name", "Half a na"), (ann, "Ante", "12"):
        expect(typist.players).to_have_count(2)
        expect(typist.field(field)).to_have_value(text)
        expect(typist.field(field)).to_be_focused()


def test_a_hand_is_played_with_the_keyboard_alone(server, person):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    start_game(server, ann, bob)
    server.script("142366 65 4")
    ann.page.keyboard.press("Enter")
    expect(ann.button("Keep")).to_be_disabled()
    for keys, label in ("1256", "Keep 4 · roll 2"), ("1", "Keep 1 · roll 1"):
        expect(ann.button("Keep")).to_be_disabled()
        ann.page.keyboard.type(keys)
        expect(ann.button(label)).to_be_enabled()
        ann.page.keyboard.press("Enter")
    expect(bob.seat("Ann")).to_contain_text("22")


def test_the_main_button_still_works_after_the_server_replaces_it(server, person):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    before = bob.button("Ready").element_handle()
    ann.tap("Raise ante")
    bob.sees("Ante 15")
    assert not before.evaluate("button => button.isConnected")
    bob.tap("Ready")
    expect(ann.seat("Bob")).to_contain_text("Ready")


def test_several_things_in_one_update_are_each_added_to_the_log_once_and_in_order(server, person):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    start_game(server, ann, bob)
    expect(bob.log).to_contain_text("Ann’s turn.")
    # A screen reader speaks whatever is added to a log, so that is what is recorded.
    spoken = bob.log.evaluate_handle("""log => {
        const added = [];
        new MutationObserver(changes => changes.forEach(change =>
            change.addedNodes.forEach(node => added.push(node.textContent.trim()))
        )).observe(log, {childList: true, subtree: true});
        return added;
    }""")
    ann.play(server, "146655/146655")
    expect(bob.log).to_contain_text("Your turn.")
    assert spoken.json_value() == [
        "Ann rolls 1, 4, 6, 6, 5, 5.",
        "Ann keeps 1, 4, 6, 6, 5, 5.",
        "Ann scores 22.",
        "Your turn.",
    ]


def test_every_tab_shows_and_drives_the_same_seat(server, person):
    ann, bob = person("Ann"), person("Bob")
    link = gather(ann, bob)
    start_game(server, ann, bob)
    other_tab = ann.new_tab()
    other_tab.goto(link)
    other_tab.get_by_role("button", name="Roll 6 dice").click()
    expect(ann.dice).to_have_count(6)
    expect(bob.players).to_have_count(2)


def test_markup_in_a_name_stays_text_and_twins_are_told_apart(server, person):
    name = "<img src=x>{{7}}&lt;"
    ann, bob = person(name), person("Bob")
    gather(ann, bob)
    bob.from_the_menu("Name, face and colour")
    bob.field("Your name").fill("   ")
    bob.tap("Rename")
    expect(bob.page.get_by_text("Type a name that the others can see.")).to_be_visible()
    bob.field("Your name").fill(name)
    bob.tap("Rename")
    ann.tap("Players")
    expect(ann.button(f"Kick {name} (2)")).to_be_visible()
    expect(ann.log).to_contain_text(f"Bob is now called {name} (2).")


def test_a_party_plays_and_copies_the_link_over_plain_http(server, person):
    address = f"http://{PARTY_HOST}:{server.port}"
    ann, bob = person("Ann", base_url=address), person("Bob", base_url=address)
    link = gather(ann, bob)
    assert link.startswith(address)
    ann.tap("Copy")
    ann.sees("Copied")
    ann.from_the_menu("Name, face and colour")
    ann.field("Your name").clear()
    ann.field("Your name").press("ControlOrMeta+V")
    expect(ann.field("Your name")).to_have_value(link)
