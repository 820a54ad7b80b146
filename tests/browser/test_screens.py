"""Every screen of every mode fits, and has no axe violation."""

import pytest

from tests.browser.assertions import expect
from tests.browser.scenes import EACH_SCENE, Stage
from tests.browser.screens import MISFITS, each_size, faults, out_of_reach, translatable
from tests.support.crowd import Crowd


@pytest.mark.parametrize(("scene", "seats"), EACH_SCENE.values(), ids=EACH_SCENE)
def test_every_screen_fits_and_everyone_can_use_it(server, person, scene, seats):
    with Crowd(server) as crowd:
        stage = Stage(server, crowd, person, seats)
        found = [
            f"{name}: {fault}"
            for page, name in stage.walk(scene)
            for fault in translatable(page, stage.proper_names) + out_of_reach(page) + faults(page)
        ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("button", "code"), [("Start a table", "WWWWWW"), ("Throw a party", "WWWWWM")]
)
def test_the_widest_code_fits_on_the_ticket_and_the_big_screen(server, person, button, code):
    ann = person("Ann")
    was = ann.open(button).rpartition("/")[2]
    ann.page.goto("/")
    server.sql("UPDATE tables_table SET code = ? WHERE code = ?", code, was)
    for path in (f"/t/{code}", f"/t/{code}/tv"):
        ann.page.goto(path)
        expect(ann.page.get_by_label("Invitation")).to_contain_text(f"{code[:3]} {code[3:]}")
        for size in each_size(ann.page):
            assert ann.page.evaluate(MISFITS) == [], size
