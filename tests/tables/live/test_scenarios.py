"""People come and go, and the game goes on."""

import pytest

from tables.live.consumer import MISSED_HEARTBEATS
from tables.rules.seating.attendance import GRACE


def test_a_round_is_played_for_the_pot_and_everyone_watches_it(site, crowd):
    ann, bob = crowd.game("Ann Bob")
    crowd.hand(ann, "143566")
    bob.sees("Ann scores 20")
    crowd.hand(bob, "146666")
    ann.sees("Bob takes the pot of 20")
    assert site.state(ann.code).nets == {1: -10, 2: 10}
    assert site.faults(ann.code) == []


def test_when_the_hosts_phone_locks_another_player_can_start_after_a_minute(site, crowd):
    ann, bob, cy = crowd.table("Ann Bob Cy")
    cy.tap("Ready")
    bob.tap("Ready")
    ann.freeze()
    for _ in range(MISSED_HEARTBEATS + 1):
        site.heartbeat(bob, cy)
    site.end_the_grace(ann)
    bob.sees("Offline")
    site.skip(59 - GRACE)
    assert bob.catch_up().offers("Start") is None
    site.skip(1)
    bob.sees("You are the host")
    bob.tap("Start")
    cy.sees("Round 1")
    assert site.seated(ann.code) == ["Ann", "Bob", "Cy"]


def test_the_new_host_sees_a_request_that_the_old_one_left_open(site, crowd):
    ann, bob, _ = crowd.game("Ann Bob Cy")
    dee = crowd.person("Dee").join(ann.code)
    dee.sees("Waiting for Ann to let you in")
    assert bob.catch_up().offers("Answer") is None
    ann.leave()
    bob.until(lambda: bob.offers("Answer"))
    dee.sees("Waiting for Bob to let you in")
    bob.tap("Answer", let_in=True)
    dee.sees("You sit down")
    assert site.seated(ann.code) == ["Bob", "Cy", "Dee"]


def test_the_others_play_on_a_minute_after_a_browser_closes_between_rounds(site, crowd):
    ann, bob, cy = crowd.between_rounds("Ann Bob Cy")
    site.hang_up(cy)
    ann.tap("Ready")
    bob.tap("Ready")
    site.skip(59)
    assert "Round 2" not in ann.catch_up().html.text
    site.skip(1)
    ann.sees("Cy sits out")
    ann.sees("Round 2")
    assert site.state(ann.code).stakes == {1: 10, 2: 10}
    cy.connect()
    cy.tap("ComeBack")
    bob.sees("Cy is back")


def test_every_chip_is_accounted_for_when_a_tie_follows_a_leaver(site, crowd):
    ann, bob, cy = crowd.game("Ann Bob Cy")
    crowd.hand(ann, "146666")
    ann.leave()
    crowd.hand(bob, "145555")
    crowd.hand(cy, "145555")
    bob.sees("The pot keeps 10 from those who left")
    state = site.state(ann.code)
    assert (state.nets, state.pot) == ({1: -10, 2: 0, 3: 0}, 10)
    assert site.faults(ann.code) == []

    bob.tap("EndGame")
    cy.sees("The 10 left in the pot goes back")
    assert site.state(ann.code).pot == 0
    assert site.faults(ann.code) == []


def test_several_things_in_one_update_are_each_told_once_and_in_order(crowd):
    ann, bob = crowd.game("Ann Bob")
    crowd.hand(ann, "145555")
    crowd.roll(bob, "146666")
    told = len(ann.catch_up().log)
    bob.tap("Keep", faces=bob.dice)
    assert ann.catch_up().log[told:] == [
        "Bob keeps 1, 4, 6, 6, 6, 6.",
        "Bob scores 24, beating 20.",
        "Bob takes the pot of 20.",
    ]


def test_a_reaction_reaches_everyone_and_is_not_replayed(crowd):
    ann, bob, cy = crowd.game("Ann Bob Cy")
    cy.close()
    bob.tap("React", emoji="🔥")
    ann.until(lambda: "🔥" in ann.messages[-1].get("cues", ""))
    cy.connect()
    assert not any("🔥" in message.get("cues", "") for message in cy.messages)


def test_someone_elses_arrival_leaves_the_dice_that_a_player_is_picking_alone(crowd):
    ann, _ = crowd.game("Ann Bob")
    crowd.roll(ann, "123456")
    since = len(ann.messages)
    crowd.person("Cy").join(ann.code)
    ann.sees("Cy asks to join")
    sent = [html for message in ann.messages[since:] for *_, html in message.get("regions", [])]
    assert sent
    assert not any("data-face" in html for html in sent)


@pytest.mark.parametrize("typed", [" 20 ", "20.0", "020", "２０"])
def test_an_unambiguous_number_works_as_an_ante(crowd, typed):
    ann, bob = crowd.table("Ann Bob")
    ann.tap("SetOptions", ante=typed)
    bob.sees("Ante 20")


def test_any_other_number_is_refused_with_the_range(site, crowd):
    (ann,) = crowd.table("Ann")
    before = site.stored()
    for typed in ("2,0", "-5", "", "501", "1e2", "\x00", "9" * 3000, 2**62):
        assert "from 1 to 500" in ann.send(ann.command("SetOptions", ante=typed))
    assert site.stored() == before


def test_twenty_guests_at_one_address_all_get_to_play(site, crowd):
    for names in ("A B C D E F G H I J K L", "M N O P Q R S T"):
        tabs = crowd.game(names)
        for tab in tabs:
            tab.sees("Round 1")
        assert site.seated(tabs[0].code) == names.split()
        assert site.state(tabs[0].code).pot == 10 * len(tabs)
