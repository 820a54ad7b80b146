"""The language picker, and right to left, in a browser."""

from playwright.sync_api import expect

from tests.browser.players import TELEVISION, gather, start_game
from tests.language.harness import said

# Its characters as the eye meets them from the left.
FROM_THE_LEFT = """(part) => {
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), placed = [];
    while (texts.nextNode())
        for (let at = 0, range = new Range(); at < texts.currentNode.length; at++) {
            range.setStart(texts.currentNode, at);
            range.setEnd(texts.currentNode, at + 1);
            const {x, width} = range.getBoundingClientRect();
            if (width) placed.push([x, range.toString()]);
        }
    return placed.sort(([one], [other]) => one - other).map(([, each]) => each).join("");
}"""


def speaks(player, language):
    expect(player.page.locator("html")).to_have_attribute("lang", language)


def test_switching_in_mid_hand_keeps_the_selected_dice_and_leaves_the_others_alone(server, person):
    gather(ann := person("Ann"), bob := person("Bob"))
    start_game(server, ann, bob)
    ann.play(server, "123456")
    ann.select("14")
    ann.from_the_menu("Language", "Deutsch")
    speaks(ann, "de")
    server.script("6666")
    ann.tap(said("de", "Keep {kept} · roll {rolled}", kept=2, rolled=4))
    expect(bob.log).to_contain_text("Ann keeps 1, 4")
    ann.page.goto("/")
    speaks(ann, "de")


def test_a_name_that_is_half_typed_at_the_door_survives_the_picker(person):
    link = person("Ann").open("Start a table")
    (bob := person("Bob")).page.goto(link)
    bob.field("Your name").fill("Roberto")
    bob.tap("Language")
    bob.tap("Español")
    expect(bob.field(said("es", "Your name"))).to_have_value("Roberto")


def test_so_does_a_code_that_was_refused(person):
    (ann := person("Ann")).page.goto("/")
    ann.field("Table code").fill("999999")
    ann.tap("Join")
    ann.shows("No table has the code")
    ann.tap("Language")
    ann.tap("Español")
    expect(ann.field(said("es", "Table code"))).to_have_value("999999")
    ann.forgive("status of 4")


def test_a_page_left_open_keeps_its_language_when_another_tab_picks_one(person):
    (ann := person("Ann")).page.goto("/clubs/")
    other = ann.new_tab()
    other.goto("/")
    for button in "Language", "日本語":
        other.get_by_role("button", name=button).click()
    expect(other.locator("html")).to_have_attribute("lang", "ja")
    ann.field("Club name").fill("Owls")
    ann.field("Your name").fill("A" * 21)
    ann.tap("Found the club")
    ann.shows("A name can be 20 characters at most.")


def test_a_numbered_name_that_is_left_as_it_was_stays_translatable(person):
    (ann := person("Ann", locale="de")).page.goto("/")
    ann.tap(said("de", "Pass one phone around"))
    ann.is_connected()
    ann.page.locator(".roster input").last.press("Enter")
    ann.tap(said("de", "Add a player"))
    expect(ann.page.locator(".roster input")).to_have_count(3)
    ann.page.goto(f"{ann.page.url}?lang=en")
    expect(ann.field("Name of player 2")).to_have_value("Player 2")


def test_a_remote_picks_the_big_screens_language(person):
    link = person("Ann").open("Start a table")
    (tv := person("Television", TELEVISION)).page.goto(f"{link}/tv")
    tv.is_connected()
    for key in "ArrowDown", "Enter", "ArrowDown", "ArrowRight", "Enter":
        tv.page.keyboard.press(key)
    speaks(tv, "fr")
    tv.shows(said("fr", "Scan to join"))


def test_in_arabic_codes_signs_and_dice_still_read_from_the_left(server, person):
    link = gather(ann := person("Ann"), bob := person("Bob"))
    (reader := person("Salma", TELEVISION, locale="ar-EG")).page.goto(f"{link}/tv")
    code = link.rpartition("/")[2]
    shown = reader.page.locator(".invitation strong")
    assert shown.evaluate(FROM_THE_LEFT) == f"{code[:3]} {code[3:]}"
    start_game(server, ann, bob)
    ann.play(server, "123456")
    reader.page.goto(link)
    assert "−10" in reader.page.locator(".seat .net").first.evaluate(FROM_THE_LEFT)
    dice = reader.page.locator(".roll .die")
    expect(dice).to_have_count(6)
    lefts = [die.bounding_box()["x"] for die in dice.all()]
    assert lefts == sorted(lefts)


def test_an_arabic_name_does_not_reorder_an_english_sentence(server, person):
    gather(ann := person("Ann", TELEVISION), salma := person("سلمى 7"))
    expect(line := ann.log.get_by_role("listitem").filter(has_text="سلمى")).to_be_visible()
    assert line.evaluate(FROM_THE_LEFT).strip() == "7 ىملس sits down."
    salma.leave()
