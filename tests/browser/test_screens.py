"""Every screen of every mode fits, and has no axe violation."""

import pytest

from tests.browser.scenes import SCENES, Stage
from tests.browser.screens import faults, out_of_reach, translatable
from tests.support.crowd import Crowd

EACH = {f"{scene.__name__}-{seats}": (scene, seats) for scene in SCENES for seats in SCENES[scene]}


@pytest.mark.parametrize(("scene", "seats"), EACH.values(), ids=EACH)
def test_every_screen_fits_and_everyone_can_use_it(server, person, scene, seats):
    with Crowd(server) as crowd:
        stage = Stage(server, crowd, person, seats)
        found = [
            f"{name}: {fault}"
            for page, name in scene(stage)
            for fault in translatable(page, stage.proper_names) + out_of_reach(page) + faults(page)
        ]
    assert not found, "\n".join(found)
