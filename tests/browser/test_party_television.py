"""A whole party on one page of Chromium 87, beside each of its screens in today's."""

from tests.browser.party_scenes import party
from tests.browser.scenes import Stage
from tests.browser.screens import is_big_screen
from tests.browser.television.checks import check, open_by_remote
from tests.support.crowd import Crowd

WORDS = {
    "tv-lobby": ("31 here", "You need a 1 and a 4"),
    "tv-wall": ("Round 1 of 5", "15 of 31 done"),
    "tv-leaderboard": ("After round 2 of 5", "Bartholomew Feathers"),
    "tv-last-round": ("In the lead", "Needs"),
    "tv-countdown": ("Counting down to 2027",),
    "tv-greeting": ("Happy New Year 2027",),
    "tv-third": ("Happy New Year 2027",),
    "tv-podium": ("the night", "Best last round"),
}
SOUND_IS_ON = (
    "() => document.querySelector('[role=switch]').getAttribute('aria-checked') === 'true'"
)


def test_a_remote_opens_a_party_and_its_sound_and_it_is_followed_to_the_podium(
    server, person, television
):
    followed = []
    with Crowd(server) as crowd:
        for page, name in (stage := Stage(server, crowd, person, 31)).walk(party):
            if not is_big_screen(page):
                continue
            if not followed:
                open_by_remote(television, stage.code)
                assert not television.evaluate(SOUND_IS_ON)
                # To the globe, and round again to Sound.
                television.press("ArrowDown", "ArrowDown", "Enter")
                television.until(SOUND_IS_ON)
            check(television, page, *WORDS[name])
            followed.append(name)
    assert followed == list(WORDS)
