"""Forced colours, other keyboards, a translated page, and a turn that can be seen."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.dealer_scenes import enter
from tests.browser.players import gather, start_game

# As Chrome's translator does: it wraps each text that it may change, whenever one appears.
TRANSLATOR = """() => {
    const translate = () => {
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
        while (texts.nextNode()) found.push(texts.currentNode);
        for (const text of found) {
            if (!text.data.trim() || !text.parentElement.translate) continue;
            if (text.parentElement.matches("font")) continue;
            const font = document.createElement("font");
            font.textContent = text.data.toUpperCase();
            text.replaceWith(font);
        }
    };
    new MutationObserver(translate).observe(document.body, {childList: true, subtree: true});
    translate();
}"""


def share_highlighted(control):
    """How much of the control is drawn in the system's colour for what is chosen."""
    colour = control.evaluate("""() => {
        const pen = document.createElement("canvas").getContext("2d");
        for (pen.fillStyle of ["Canvas", "Highlight"]) pen.fillRect(0, 0, 1, 1);
        return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
    }""")
    picture = Image.open(BytesIO(control.screenshot())).convert("RGB")
    area = picture.width * picture.height
    like = (n for n, each in picture.getcolors(area) if each == pytest.approx(colour, abs=8))
    return sum(like) / area


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_in_forced_colours_what_is_chosen_stands_out(person, scheme):
    ann = person("Ann", forced_colors="active", color_scheme=scheme)

    def stands_out_once_chosen(control, state="aria-pressed"):
        assert share_highlighted(control) < 0.01
        control.click()
        expect(control).to_have_attribute(state, "true")
        assert share_highlighted(control) > 0.05

    gather(ann)
    stands_out_once_chosen(ann.button("Race"))
    stands_out_once_chosen(ann.page.get_by_role("switch", name="Private"), "aria-checked")
    enter(ann, "Play the dealer")
    stands_out_once_chosen(ann.button("Odd"))


@pytest.mark.parametrize("top_row", ["&é\"'(-", "+ěščřž", "۱۲۳۴۵۶"], ids=["fr", "cs", "fa"])
def test_the_top_row_selects_dice_whatever_it_types(server, person, top_row):
    ann = person("Ann")
    ann.open("Practice solo")
    ann.play(server, "123456")
    expect(ann.dice).to_have_count(6)
    keyboard = ann.context.new_cdp_session(ann.page)
    for place in 1, 4:
        key = {"type": "keyDown", "key": top_row[place - 1], "code": f"Digit{place}"}
        keyboard.send("Input.dispatchKeyEvent", key)
    ann.tap("Keep 2")
    expect(ann.log).to_contain_text("You keep 1, 4.")


def test_a_translated_page_plays_and_keeps_its_names(server, person):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    ann.page.evaluate(TRANSLATOR)
    bob.tap("Ready")
    server.script("1 6 146655")
    for words in "START GAME", "ROLL 6 DICE":
        ann.tap(words)
    ann.select("146655")
    ann.tap("KEEP 6")
    expect(ann.log).to_contain_text("Bob’S TURN")
    expect(bob.log).to_contain_text("Ann scores 22.")


def test_a_turn_comes_with_a_banner_until_the_player_stirs_and_a_frame_until_it_ends(
    server, person
):
    ann, bob = person("Ann"), person("Bob")
    gather(ann, bob)
    start_game(server, ann, bob)
    banner = bob.page.get_by_role("main").get_by_text("Your turn", exact=True)

    def has_gold_edge():
        red, _, blue = Image.open(BytesIO(bob.page.screenshot())).getpixel((1, 400))[:3]
        return red > 200 > blue

    bob.sees("Waiting for Ann to roll.")
    assert (banner.is_visible(), has_gold_edge()) == (False, False)
    ann.play(server, "145555/145555")
    expect(banner).to_be_visible()
    assert has_gold_edge()
    bob.play(server, "146666")
    expect(bob.dice).to_have_count(6)
    assert (banner.is_visible(), has_gold_edge()) == (False, True)
    bob.select("146666")
    bob.tap("Keep 6")
    expect(bob.button("Ready")).to_be_visible()
    assert not has_gold_edge()
