"""That's me at a real server: what each browser is shown, and what is stored for whom."""

import pytest
from django.core.management import call_command

from tables.models import Event, Player, Seat, Table
from tests.clubs.harness import nets
from tests.midnight.devices.harness import ban, who
from tests.support import clubs
from tests.support.crowd import at_once
from tests.support.devices import claim


def takes_over(crowd, tab, decider, name="Safari"):
    crowd.server.go_offline(tab)
    new = crowd.person(name).open(tab.code)
    assert claim(new) is None
    decider.tap("AnswerClaim", granted=True)
    return new


def written(code):
    events = Event.objects.filter(table__code=code).order_by("id").values_list("data", flat=True)
    return [*events, Table.objects.get(code=code).snapshot]


def test_the_seat_moves_with_its_net_and_nothing_else_and_everyone_is_told(site, crowd):
    ann, cy, ben = crowd.between_rounds("Ann Cy Ben")
    new = takes_over(crowd, ben, ann)
    cy.sees("Ben now plays from another device.")
    for tab in (ann, cy, new):
        tab.tap("Ready")
    crowd.hand(new, "146666")
    assert site.state(ann.code).nets[3] == 10
    assert site.seated(ann.code) == ["Ann", "Cy", "Ben"]
    profiles = [Player.objects.get(id=who(tab.browser)) for tab in (ben, new)]
    assert [(it.name, it.hands.count()) for it in profiles] == [("Ben", 1), ("Safari", 1)]
    homes = [tab.browser.get("/").html.values("href") for tab in (ben, new)]
    assert [f"/t/{ann.code}" in links for links in homes] == [False, True]

    old = ben.browser.open(ann.code)
    assert "gave your seat to another device" in old.html.text
    assert old.send({"type": "ComeBack"}) == "You have no seat at this table."
    assert ben.browser.get(f"/t/{ann.code}/dice/1.json").status == 200
    call_command("audit")


def test_it_is_offered_only_while_the_player_is_offline(site, crowd):
    ann, ben = crowd.table("Ann Ben")
    new, before = crowd.person("Ben").open(ann.code), site.stored()
    assert "That's me" not in new.html.text
    assert claim(new, seat=2) == "Ben is online, so that seat cannot be claimed."
    assert claim(new, seat=10**30) == "That player is not at the table."
    assert site.stored() == before
    crowd.server.go_offline(ben)
    new.sees("Ben is offline. That's me")
    assert at_once(*[lambda: claim(new, seat=2)] * 2) == [None, None]
    assert site.events(ann.code).count("Claimed") == 1
    new.sees("Waiting for Ann to confirm that you are Ben.")
    ann.sees("Someone says they are Ben")
    ben.connect()
    new.sees("Your claim has ended")
    assert not ann.catch_up().offers("AnswerClaim")


def test_a_claim_to_the_hosts_seat_waits_for_someone_to_decide(crowd):
    (ann,) = crowd.table("Ann")
    new = crowd.person("Safari").open(ann.code)
    crowd.server.go_offline(ann)
    claim(new)
    new.sees("Waiting for another player to come online")
    crowd.person("Bob").join(ann.code).tap("AnswerClaim", granted=True)
    new.sees("Start game")


@pytest.mark.parametrize("game", ["dealer_table", "open"])
def test_it_is_not_for_seats_that_stake_wallets_or_have_no_host(crowd, game):
    (ann,) = crowd.table("Ann", game)
    mal = crowd.person("Mal").open(ann.code)
    crowd.server.go_offline(ann)
    assert "That's me" not in mal.html.text
    assert claim(mal, seat=1) == "Seats cannot be claimed at this table."


def test_a_ban_ends_a_claim_and_stops_the_next(crowd):
    ann, ben = crowd.table("Ann Ben")
    crowd.server.go_offline(ben)
    mal = crowd.person("Mal").open(ann.code)
    claim(mal)
    grant = ann.command("AnswerClaim", granted=True)
    ban(mal.browser)
    assert ann.send(grant) == "That claim is no longer open."
    assert "has banned you" in claim(mal, seat=2)


def test_the_old_player_is_forgotten_up_to_the_claim_and_the_claimant_plays_on(site, crowd):
    ann, ben = crowd.between_rounds("Ann Benedict")
    new = takes_over(crowd, ben, ann)
    new.browser.post("/name", name="Newman")
    assert ben.browser.post("/me/").status == 302
    named = [text for text in written(ann.code) if "Benedict" in text]
    assert [text.split('"')[3] for text in named] == ["ClaimGranted", "Renamed"]
    assert site.seated(ann.code) == ["Ann", "Newman"]
    new.tap("Ready")
    assert new.browser.get(f"/t/{ann.code}/night/1/").status == 200
    call_command("audit")


def test_the_claimant_is_forgotten_and_the_table_is_pruned(site, crowd):
    ann, ben = crowd.between_rounds("Ann Benedict")
    new = takes_over(crowd, ben, ann)
    assert new.browser.post("/me/").status == 302
    assert not [
        text for text in written(ann.code) if "Safari" in text or '"seat":2,"name":"B' in text
    ]
    assert Player.objects.get(id=who(ben.browser)).hands.count() == 1
    ann.leave()
    call_command("audit")
    call_command("prune", "--tables", "0")
    assert not Seat.objects.exists()


@pytest.mark.parametrize(
    ("claimant_is", "credited"),
    [("a stranger", "Ben"), ("a member", "Safari"), ("a rival", "Safari")],
)
def test_a_clubs_season_credits_the_member(site, crowd, claimant_is, credited):
    club, *members = clubs.gather(crowd, "Ann Ben")
    ann, ben = (clubs.sit(member, club) for member in members)
    clubs.play(crowd, ann, ben)
    new = takes_over(crowd, ben, ann)
    assert "Season" not in new.browser.get(club).text
    if claimant_is == "a member":
        clubs.join(new.browser, club)
    if claimant_is == "a rival":
        back = clubs.sit(ben.browser, club)
        for tab in (ann, new, back):
            tab.tap("Ready")
        for tab in (new, back, ann):
            crowd.hand(tab, "146666")
    ann.tap("EndGame")
    assert {name: net for name, net in nets().items() if net} == {credited: 10, "Ann": -10}
    assert site.faults(ann.code) == []
