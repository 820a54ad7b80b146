"""That's me: who may claim a seat, who decides, and what goes with it."""

import pytest

from tables.rules.dice import SeededDice
from tables.rules.hosting import AddBot, Pause
from tables.rules.moves import Keep
from tables.rules.seating.attendance import GRACE
from tables.rules.seating.commands import (
    AddPlayer,
    Answer,
    AnswerClaim,
    Claim,
    Eject,
    Join,
    Kick,
    Withdraw,
)
from tables.rules.seating.membership import REQUEST_LASTS
from tables.rules.seating.state import SEATS
from tests.tables.friends.rules.harness import Open, Phone, Pot, between_rounds, started
from tests.tables.rules.harness import player_id


def claim_to(table, name):
    return Claim(table.seat_id(name), "Lucky Otter", "sky")


def claims(table, claimant, name):
    """Gives the answer that would grant it."""
    table.go_offline(name)
    table.send(claimant, claim_to(table, name))
    table.connect(claimant)
    return AnswerClaim(table.seat_id(claimant), table.seat_id(name), granted=True)


def takes_over(table, claimant, name):
    table.send(table.host, claims(table, claimant, name))


def why_absent(table, name):
    return table.seating.absent[table.view(name).me].why


def test_the_claimant_has_the_seat_with_its_name_and_its_net():
    table = between_rounds()
    bob = table.who("Bob")
    takes_over(table, "Safari", "Bob")
    assert table.seated == ["Ann", "Safari", "Cy"]
    assert (table.who("Safari"), table.state.net(bob.seat)) == (bob, -10)
    assert table.seating.seat(bob.seat).online
    assert why_absent(table, "Bob") == "displaced"


@pytest.mark.parametrize("race", [False, True])
def test_a_hand_goes_on_with_a_whole_clock_and_only_for_the_claimant(race):
    table = started(race=race)
    table.score(20)
    table.play("146666")
    grant = claims(table, "Safari", "Bob")
    table.wait(55 - GRACE)
    table.send("Ann", grant)
    table.wait(59)
    keep = Keep(*table.stamp("Safari"), (1, 4, 6, 6, 6, 6))
    table.refuses("Bob", keep, "no seat")
    table.send("Safari", keep)
    assert table.round.turn(grant.seat).score == 24


def test_guests_go_with_the_seat_and_cannot_be_claimed_alone():
    table = Pot()
    table.send("Bob", AddPlayer("Kid"))
    table.send("Ann", AddBot("casual"))
    table.go_offline("Bob")
    for seat in table.seating.order[-2:]:
        table.refuses("Safari", Claim(seat, "Me", "sky"), "Only a player’s own seat")
    takes_over(table, "Safari", "Bob")
    assert table.view("Safari").held == (2, table.seat_id("Kid"))
    assert table.seating.seat(table.seat_id("Kid")).online


def test_a_seat_whose_player_is_online_or_gone_cannot_be_claimed():
    table = started()
    table.refuses("Mal", claim_to(table, "Bob"), "Bob is online")
    table.leave("Bob")
    table.refuses("Mal", claim_to(table, "Bob"), "not at the table")


def test_only_a_visitor_in_good_standing_can_claim():
    table = Pot()
    table.go_offline("Bob")
    table.refuses("Cy", claim_to(table, "Bob"), "You have a seat")
    table.send("Ann", Kick(table.seat_id("Cy")))
    table.refuses("Cy", claim_to(table, "Bob"), "You were removed")


@pytest.mark.parametrize("kind", [Open, Phone])
def test_a_table_with_no_host_to_ask_takes_no_claims(kind):
    table = kind("Ann Bob")
    table.dice = SeededDice(b"an open table starts by itself")
    table.go_offline(*table.online)
    table.refuses("Mal", claim_to(table, "Ann"), "cannot be claimed at this table")


def test_the_host_decides():
    table = started()
    grant = claims(table, "Safari", "Bob")
    table.refuses("Cy", grant, "someone else to decide")
    table.refuses("Safari", grant, "no seat")
    table.send("Ann", grant.but(granted=False))
    assert (table.seated, why_absent(table, "Safari")) == (["Ann", "Bob", "Cy"], "claim refused")
    table.refuses("Ann", grant, "no longer open")


def test_the_next_person_online_decides_for_the_hosts_own_seat():
    table = started("Ann Bob Cy Di")
    table.go_offline("Bob")
    grant = claims(table, "Safari", "Ann")
    for name in ("Ann", "Bob", "Di"):
        table.refuses(name, grant, "someone else to decide")
    table.send("Cy", grant)
    assert (table.host, table.seating.host_clock) == ("Safari", None)


def test_a_claim_outlives_its_host():
    table = between_rounds()
    grant = claims(table, "Safari", "Cy")
    table.leave("Ann")
    table.send("Bob", grant)
    assert table.seated == ["Bob", "Safari"]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda table: (table.connect("Bob"), table.go_offline("Bob")),
        lambda table: table.leave("Bob"),
        lambda table: table.send("Ann", Kick(table.seat_id("Bob"))),
    ],
    ids=["comes back", "leaves", "is kicked"],
)
def test_a_claim_ends_when_the_seats_player(meanwhile):
    table = between_rounds()
    grant = claims(table, "Safari", "Bob")
    meanwhile(table)
    assert why_absent(table, "Safari") == "claim void"
    table.refuses("Ann", grant, "no longer open")


def test_a_claim_is_withdrawn_removed_or_lapses_as_any_request():
    table = between_rounds()
    for name in ("Di", "Ed", "Flo"):
        claims(table, name, "Bob")
    table.send("Di", Withdraw())
    table.send(None, Eject(player_id("Ed")))
    table.send("Ann", Pause(True))
    table.wait(2 * REQUEST_LASTS)
    table.send("Ann", Pause(False))
    assert table.claiming == ["Flo"]
    table.wait(REQUEST_LASTS)
    assert why_absent(table, "Flo") == "claim lapsed"


def test_of_two_claimants_only_one_gets_the_seat_even_if_they_have_gone_offline():
    table = started()
    first, second = claims(table, "Mal", "Bob"), claims(table, "Safari", "Bob")
    table.go_offline("Safari")
    table.send("Ann", second)
    for late in (first, second):
        table.refuses("Ann", late, "no longer open")
    assert (table.seated, why_absent(table, "Mal")) == (["Ann", "Safari", "Cy"], "claim void")


def test_a_full_table_takes_a_claim():
    table = Pot(" ".join(f"P{number}" for number in range(SEATS)))
    takes_over(table, "Safari", "P5")
    assert table.seated[5] == "Safari"


def test_an_answer_is_only_to_what_was_asked():
    table = started()
    table.join("Mal")
    let_in, for_bob = Answer(table.seat_id("Mal"), let_in=True), claims(table, "Mal", "Bob")
    table.ignores("Mal", claim_to(table, "Bob"))
    table.refuses("Ann", let_in, "no longer open")
    claims(table, "Mal", "Cy")
    table.refuses("Ann", for_bob, "no longer open")
    assert table.asking == ["Mal"]


def test_the_old_player_joins_as_a_newcomer_or_claims_the_seat_back():
    table = between_rounds()
    takes_over(table, "Mal", "Bob")
    table.let_in("Bob")
    assert (table.who("Bob").label, table.nets["Bob"]) == ("Bob (2)", 0)
    table.leave("Bob")
    takes_over(table, "Bob", "Mal")
    assert (table.seated, table.seat_id("Bob")) == (["Ann", "Bob", "Cy"], 2)
    assert table.seating.former_owners(2) == (player_id("Mal"), player_id("Bob"))


def test_someone_who_first_sat_down_as_a_double_is_known_by_the_claimed_seat_afterwards():
    table = Pot()
    table.send("Safari", Join("Bob", "sky"))
    table.leave("Safari")
    takes_over(table, "Safari", "Bob")
    table.leave("Safari")
    table.join("Safari")
    assert table.seat_id("Safari") == 2
    table.send("Safari", AddPlayer("Lucky Otter"))
    assert table.seating.order[-1] == max(table.seating.owners)
    table.send("Ann", Kick(2))
    table.join("Safari")
    assert table.asking == ["Safari"]
