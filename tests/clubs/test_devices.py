"""A member's place in a club belongs to the player, on whichever device."""

import pytest

from tests.clubs.harness import nets, season
from tests.support.clubs import gather, join, send, sit, start
from tests.support.devices import claim, fields, look, new_key, new_link, use


def test_a_recovery_key_is_offered_to_members_and_brings_the_club_back(crowd):
    club, ann = gather(crowd, "Ann")
    send(ann, f"{club}/settings/approval", required="on")
    join(asker := crowd.person("Bob"), club)

    def offers(browser):
        return ["Save a recovery key" in browser.get(it).text for it in (club, "/clubs/", "/me/")]

    assert (offers(ann), offers(asker)) == ([True] * 3, [False] * 3)
    key, new_phone = new_key(ann), crowd.person("")
    assert offers(ann) == [False] * 3
    assert f"/link?next={club}" in new_phone.get(club).html.values("href")
    assert use(new_phone, key) is None
    assert season(new_phone, club) == ["– Ann You 0 0 0"]
    assert send(new_phone, f"{club}/settings/approval") == "Saved."


def test_a_browser_that_would_leave_a_club_behind_is_told_first(crowd):
    _, ann, bob = gather(crowd, "Ann Bob")
    assert "Your place in The Night Owls" in look(bob, new_link(ann)[0]).text


def joined_on_another_device(browser, club, member):
    """Follows that link from the club's door. Gives the page that asks, and where it ends."""
    (link,) = (it for it in browser.get(club).html.values("href") if it.startswith("/link"))
    asks = browser.post(link, code=new_link(member)[1])
    (action,) = asks.html.values("action")
    (ends_at,) = {browser.post(action, **fields(asks)).headers["Location"] for _tap in range(2)}
    return asks.text, ends_at


def test_a_member_who_comes_on_a_new_device_ends_at_the_club(crowd):
    club, ann = gather(crowd, "Ann")
    assert joined_on_another_device(crowd.person(""), club, ann)[1] == club


@pytest.mark.parametrize("elsewhere", ["https://elsewhere.test/", "//elsewhere.test", "home"])
def test_a_link_cannot_send_them_on_to_another_site(crowd, elsewhere):
    new = crowd.person("")
    form = fields(look(new, new_link(crowd.person("Ann"))[0]))
    assert new.post("/link", **form | {"next": elsewhere}).headers["Location"] == "/"


def test_a_seat_that_was_claimed_on_a_new_device_comes_along(site, crowd):
    club, ann, cat = gather(crowd, "Ann Cat")
    host, old = sit(ann, club), sit(cat, club)
    start(crowd, host, old)
    site.go_offline(old)
    new = crowd.person("Cat")
    assert claim(new.open(host.code)) is None
    host.tap("AnswerClaim", granted=True)
    asks, ends_at = joined_on_another_device(new, club, cat)
    assert ("Your seat" in asks, ends_at) == (False, f"/t/{host.code}")
    tab = sit(new, club)
    assert site.seated(host.code) == ["Ann", "Cat"]
    crowd.hand(host, "145555")
    crowd.hand(tab, "146666")
    host.tap("EndGame")
    assert nets() == {"Cat": 10, "Ann": -10}
    assert site.faults(host.code) == []
