"""A member's place in a club belongs to the player, on whichever device."""

from tests.clubs.harness import season
from tests.support.clubs import gather, join, send
from tests.support.devices import look, new_key, new_link, use


def test_a_recovery_key_is_offered_to_members_and_brings_the_club_back(crowd):
    club, ann = gather(crowd, "Ann")
    send(ann, f"{club}/settings/approval", required="on")
    join(asker := crowd.person("Bob"), club)

    def offers(browser):
        return ["Save a recovery key" in browser.get(it).text for it in (club, "/clubs/", "/me/")]

    assert (offers(ann), offers(asker)) == ([True] * 3, [False] * 3)
    key, new_phone = new_key(ann), crowd.person("")
    assert offers(ann) == [False] * 3
    assert "/link" in new_phone.get(club).html.values("href")
    assert use(new_phone, key) is None
    assert season(new_phone, club) == ["– Ann You 0 0 0"]
    assert send(new_phone, f"{club}/settings/approval") == "Saved."


def test_a_browser_that_would_leave_a_club_behind_is_told_first(crowd):
    _, ann, bob = gather(crowd, "Ann Bob")
    assert "Your place in The Night Owls" in look(bob, new_link(ann)[0]).text
