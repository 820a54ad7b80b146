"""The last round's stakes, and the podium's places revealed in turn."""

import pytest

from tables.party.rules.messages import PartyEnded, PlaceRevealed, RoundOpened
from tables.party.rules.stakes import Need
from tables.party.rules.state import Podium, Reveal
from tables.rules.hosting import EndGame, PlayAgain
from tables.rules.moves import HandEnded
from tables.rules.seating.commands import Kick, Shut
from tests.support.client import Html
from tests.tables.party.harness import PartyTable
from tests.tables.rules.harness import player_id
from tests.tables.screens.simulation import page, seen

NAMES = ("Ann", "Bob", "Cyd", "Dot")


@pytest.fixture
def party():
    """In the last round, on 80, 72, 32 and 20."""
    party = PartyTable(" ".join(NAMES)).start(rounds=5)
    for _ in range(4):
        party.round(Ann=20, Bob=18, Cyd=8, Dot=5)
    return party


def needs(party):
    return {party.name(seat): need for seat, need in party.state.stakes.needs.items()}


def named(party, reader):
    """Who is named on a watcher's phone or the big screen, or in this round's log and cues."""
    since = max(at for at, event in enumerate(party.events) if isinstance(event, RoundOpened))
    news = seen(party, reader, party.events[since:])
    shown = " ".join(part.html for part in (*news.regions.values(), *news.log, *news.cues))
    return [name for name in NAMES if name in Html(shown).text.replace("Ann’s party", "")]


def test_the_last_round_says_what_each_contender_needs(party):
    assert needs(party) == {"Bob": Need(5), "Cyd": Need(24, to_tie=True)}
    assert "In the lead 80 Ann" in party.on_screen(None)
    assert "You need 24 to tie" in party.on_screen("Cyd")
    assert "Behind by 60" in party.on_screen("Dot")
    party.score(Ann=15)
    assert needs(party) == {"Bob": Need(20)}
    assert "110 15 72 Decides it Needs 20" in party.on_screen(None)
    assert "You need 20 to lead" in party.on_screen("Bob")
    assert "In the lead Ann110" in party.on_screen("Bob")


def test_the_dice_that_will_decide_it_are_only_on_their_players_phone(party):
    party.play_as("Bob", "146665")
    assert "landing" in seen(party, None).regions["hand-2"].html
    party.score(Ann=15)
    assert "data-pips" not in seen(party, None).regions["hand-2"].html
    party.play_as("Bob", "/5 14666")
    assert "You need 20 to lead" in party.on_screen("Bob")


def test_a_phone_does_not_ask_for_more_than_its_hand_can_reach(party):
    party.score(Ann=15)
    party.play_as("Bob", "142235/1422 35")
    assert "Behind by 38" in party.on_screen("Bob")


@pytest.mark.parametrize("score", [19, 20, 24])
def test_the_lead_is_a_secret_once_nobody_can_take_it(party, score):
    party.score(Ann=15, Bob=score)
    for reader in (*NAMES, None):
        assert "In the lead A secret" in party.on_screen(reader)
    assert party.on_screen(None).count("Done") == 2
    assert "110" not in party.on_screen(None)
    news = seen(party, None, party.told(HandEnded)[-1:])
    assert (news.log, news.cues) == ([], [])


def test_no_screen_names_anyone_before_their_place_is_revealed(party):
    party.score(Cyd=24, Dot=24, Ann=10, Bob=24)
    revealed = []
    while not isinstance(party.state.phase, Podium):
        assert named(party, None) == named(party, "a watcher")
        assert "You came" not in party.on_screen("Dot")
        assert not party.told(PartyEnded)
        revealed.append(named(party, None))
        party.tick()
    assert revealed == [[], ["Cyd"], ["Ann", "Cyd"]]
    assert "Bob wins the night" in party.on_screen(None)
    assert "You came 4th of 4" in party.on_screen("Dot")


def test_those_who_share_a_place_are_revealed_together(party):
    party.round(Ann=20, Bob=24, Cyd=10, Dot=16)
    assert "Cyd and Dot share third place" in party.on_screen(None)
    party.tick()
    places = [(told.place, len(told.people)) for told in party.told(PlaceRevealed)]
    assert places == [(3, 2), (1, 2)]


def test_a_second_tap_does_not_hurry_the_reveal(party):
    party.send("Ann", EndGame())
    party.refuses("Ann", EndGame(), "no game to end")
    party.refuses("Ann", PlayAgain(), "begun already")
    assert isinstance(party.state.phase, Reveal)


def test_a_table_that_closes_during_the_reveal_still_has_its_result(party):
    party.send("Ann", EndGame())
    party.send(None, Shut())
    assert len(party.told(PartyEnded)) == 1


def test_a_watcher_a_removed_guest_and_a_host_who_has_left_see_and_can_share_the_podium(party):
    party.send("Ann", Kick(party.seat_id("Dot")))
    party.round(Ann=10, Bob=24, Cyd=10)
    party.until(Podium)
    party.leave("Ann")
    for reader in "Watcher", "Dot", "Ann", "Cyd":
        assert "Bob wins the night" in party.on_screen(reader)
        assert "lesson" not in seen(party, player_id(reader)).regions
        [text] = Html(page(party, reader)).values("data-text")
        assert text.splitlines()[1:] == ["🥇 Bob 120 pts", "🥈 Ann 100 pts", "🥉 Cyd 52 pts"]
