"""Who plays at a party, how a round ends, and what it scores."""

import pytest

from coach.solver.situations import Situation
from tables.party.rules.messages import Begin, PartyEnded, SetFinish, SetPlaying, SetRules
from tables.party.rules.state import Interval, Lobby, Options, Podium, Round
from tables.rules.dice import SeededDice
from tables.rules.hand import Variant
from tables.rules.hosting import AddBot, EndGame, Pause, PlayAgain
from tables.rules.moves import HandEnded, Keep, Roll
from tables.rules.seating.attendance import GRACE
from tables.rules.seating.commands import (
    AnswerClaim,
    Attendance,
    Claim,
    ComeBack,
    Join,
    Kick,
    React,
    Shut,
)
from tests.tables.party.harness import PartyTable
from tests.tables.rules.harness import player_id
from tests.tables.screens.simulation import page


@pytest.fixture
def party():
    return PartyTable().start(rounds=5)


def test_it_opens_unlisted_with_ten_rounds_of_45_seconds_and_needs_two_players():
    party = PartyTable("Ann")
    assert not party.seating.listed
    assert party.state.options == Options(Variant.ONE_FOUR, 10, 45)
    party.refuses("Ann", Begin(), "two players")
    party.join("Bob")
    party.start(variant=Variant.TWO_FOUR, clock=90)
    assert (party.hand_of("Bob").variant, party.due_at) == (Variant.TWO_FOUR, party.now + 90)
    party.refuses("Ann", SetRules(rounds=5), "has begun")


def test_it_seats_a_hundred_players_and_a_host_who_only_runs_it():
    party = PartyTable("Ann")
    for number in range(99):
        party.send(f"Guest{number}", Join("Sam", "sky"))
    party.refuses("Late", Join("Late", "sky"), "it seats 100")
    party.send("Ann", SetPlaying(False))
    party.send("Late", Join("Late", "sky"))
    party.refuses("Ann", SetPlaying(True), "100 players already")
    party.start()
    assert (len(party.state.phase.hands), party.hand_of("Ann")) == (100, None)
    assert "Ann" not in party.totals


@pytest.mark.parametrize(
    "command",
    [
        SetRules(),
        SetFinish(),
        SetPlaying(False),
        Begin(),
        AddBot("sharp"),
        Pause(True),
        EndGame(),
        PlayAgain(),
        Kick(3),
    ],
)
def test_only_the_host_runs_it(party, command):
    party.refuses("Bob", command, "Only the host")


def test_everyone_plays_at_once_and_nobody_is_cooked(party):
    party.play_as("Bob", "222355/2 14222")
    party.score(Ann=24)
    party.play_as("Bob", "/14222")
    assert party.hand_of("Bob").score == 8
    assert isinstance(party.state.phase, Round)
    party.score(Cy=0)
    assert party.totals == {"Ann": 24, "Bob": 8, "Cy": 0}
    assert party.state.phase.best.seat == party.seat_id("Ann")


def test_a_repeated_move_or_one_for_another_seat_changes_nothing(party):
    roll = Roll(*party.stamp("Ann"))
    party.refuses("Bob", roll, "moved on")
    party.play_as("Ann", "123456")
    party.refuses("Ann", roll, "moved on")


def test_a_round_ends_when_all_who_are_online_are_done(party):
    party.score(Ann=20, Bob=18)
    party.go_offline("Cy")
    assert party.totals == {"Ann": 20, "Bob": 18, "Cy": 0}
    assert party.due_at == party.now + 7


@pytest.mark.parametrize("begun", [False, True])
def test_the_last_hand_waits_for_a_reload(party, begun):
    party.score(Ann=20, Bob=18)
    if begun:
        party.play_as("Cy", "146655")
    party.disconnect("Cy")
    party.wait(GRACE - 0.1)
    party.connect("Cy")
    party.wait(20)
    party.play_as("Cy", "/146655" if begun else "146655/146655")
    assert party.totals["Cy"] == 22


def test_after_an_outage_an_absence_counts_from_the_end_of_its_grace(party):
    party.score(Ann=20, Bob=18)
    stopped_at = party.now
    party.now -= 30
    party.send(None, Attendance(frozenset([player_id("Ann")]), reconnect_by=stopped_at))
    party.until(Interval)
    assert party.now == stopped_at + GRACE


def test_with_nobody_online_a_round_waits_for_its_clock(party):
    party.go_offline(*party.online)
    assert party.due_at == party.now + 45 - GRACE


def test_the_clock_finishes_a_begun_hand_for_the_highest_average_and_scores_the_rest_0():
    party = PartyTable(dice=SeededDice(b"party")).start()
    party.send("Ann", Roll(*party.stamp("Ann")))
    keep = Keep(*party.stamp("Ann"), party.hand_of("Ann").roll)
    party.wait(45)
    [ended] = party.told(HandEnded)
    hand, best = ended.hand, Situation(Variant.ONE_FOUR).play.best
    for number, (roll, kept) in enumerate(zip(hand.kept_from, hand.keeps, strict=True)):
        assert kept == best(sum(hand.keeps[:number], ()), roll)
    assert hand.unattended == tuple(range(len(hand.keeps)))
    assert party.totals == {"Ann": hand.score, "Bob": 0, "Cy": 0}
    party.refuses("Ann", keep, "no hand")


def test_two_rounds_in_a_row_not_begun_sit_a_player_out_until_they_are_back():
    party = PartyTable().start()
    party.round(Ann=10, Bob=10)
    party.round(Ann=10, Bob=10, Cy=10)
    party.round(Ann=10, Bob=10)
    assert party.sitting_out == []
    party.round(Ann=10, Bob=10)
    assert (party.sitting_out, party.hand_of("Cy")) == (["Cy"], None)
    party.send("Cy", ComeBack())
    party.score(Cy=12, Ann=10, Bob=10)
    assert party.totals["Cy"] == 22


def test_the_last_round_counts_double_and_equal_totals_share_a_place(party):
    for _ in range(4):
        party.round(Ann=20, Bob=20, Cy=18)
    assert party.places == {"Ann": 1, "Bob": 1, "Cy": 3}
    party.round(Ann=10, Bob=11, Cy=24)
    assert party.podium == {"Ann": 100, "Bob": 102, "Cy": 120}
    party.send("Ann", PlayAgain())
    party.ignores("Ann", PlayAgain())
    party.start()
    assert (party.totals, party.state.round_id) == ({"Ann": 0, "Bob": 0, "Cy": 0}, 6)


def test_a_newcomer_sits_down_at_once_and_plays_from_the_next_round_level_with_the_last(party):
    party.join("Di")
    assert ("Di" in party.seated, party.hand_of("Di")) == (True, None)
    party.round(Ann=20, Bob=15, Cy=18)
    assert (party.totals["Di"], party.places["Di"], party.places["Bob"]) == (15, 3, 3)
    assert party.hand_of("Di")


@pytest.mark.parametrize("how", ["sits out", "is offline"])
def test_a_newcomer_is_not_put_level_with_someone_who_is_away(how):
    party = PartyTable("Ann Bob Cy Zed").start()
    party.round(Ann=20, Bob=18, Cy=13, **({"Zed": 4} if how == "is offline" else {}))
    party.round(Ann=20, Bob=18, Cy=13)
    party.join("Di")
    if how == "is offline":
        party.go_offline("Zed")
    party.round(Ann=18, Bob=18, Cy=13)
    assert [party.totals[name] for name in ("Ann", "Bob", "Cy", "Di")] == [58, 54, 39, 39]


def test_leaving_gives_up_the_hand_and_keeps_the_total(party):
    party.round(Ann=20, Bob=15, Cy=4)
    party.play_as("Cy", "222333")
    party.leave("Cy")
    party.join("Cy")
    party.ignores("Cy", ComeBack())
    party.round(Ann=20, Bob=15)
    assert party.totals["Cy"] == 4


def test_a_player_who_is_removed_mid_round_has_no_place_and_no_best_hand(party):
    party.score(Bob=24, Ann=12)
    party.send("Ann", Kick(party.seat_id("Bob")))
    assert party.state.phase.best.seat == party.seat_id("Ann")
    party.round(Cy=10)
    assert party.places == {"Ann": 1, "Cy": 2}
    party.join("Bob")
    assert party.asking == ["Bob"]


def test_a_pause_stops_the_clock_and_the_dice(party):
    party.wait(40)
    party.send("Ann", Pause(True))
    party.refuses("Bob", Roll(*party.stamp("Bob")), "paused")
    party.wait(600)
    party.send("Ann", Pause(False))
    assert party.due_at == party.now + 5


@pytest.mark.parametrize(("sender", "ending"), [("Ann", EndGame()), (None, Shut())])
def test_a_party_cut_short_counts_only_the_rounds_that_ended(party, sender, ending):
    party.round(Ann=20, Bob=15, Cy=18)
    party.score(Bob=24)
    party.send(sender, ending)
    assert party.podium == {"Ann": 20, "Bob": 15, "Cy": 18}
    assert [ended.standings.doubled for ended in party.told(PartyEnded)] == [False]


def test_ended_in_its_first_round_it_goes_back_to_the_lobby(party):
    assert "there is no podium. Everyone goes back to the lobby." in party.on_screen("Ann")
    party.send("Ann", EndGame())
    assert (party.state.phase, party.told(PartyEnded)) == (Lobby(), [])
    assert "The game ended before anyone scored." in page(party, "Bob", party.events[-2:])


def test_bots_play_their_own_hands_and_a_second_tap_adds_none():
    party = PartyTable("Ann", SeededDice(b"bots"))
    add = AddBot("casual", party.state.last_bot)
    party.send("Ann", add)
    party.refuses("Ann", add, "just changed")
    party.send("Ann", AddBot("perfect", party.state.last_bot))
    party.start(rounds=5).wait(8)
    assert [ended.who.bot for ended in party.told(HandEnded)] == ["casual", "perfect"]
    party.until(Podium)
    assert set(party.podium) == {"Casual bot", "Perfect bot"}


def test_a_claimant_gets_the_seat_with_its_total_and_its_hand(party):
    party.round(Ann=20, Bob=15, Cy=18)
    party.play_as("Bob", "146655")
    seat = party.seat_id("Bob")
    party.go_offline("Bob")
    party.send("New", Claim(seat, "Bob", "sky"))
    party.connect("New")
    party.send("Ann", AnswerClaim(party.seat_id("New"), seat, granted=True))
    party.play_as("New", "/146655")
    party.score(Ann=10, Cy=10)
    assert party.totals["New"] == 37


def test_whoever_threw_it_is_its_host_again_on_returning(party):
    party.disconnect("Ann")
    party.wait(60)
    assert party.host == "Bob"
    party.connect("Ann")
    assert party.host == "Ann"


def test_the_host_and_a_stand_in_each_keep_their_own_choice_about_playing():
    party = PartyTable("Ann Bob Cy Di")
    party.send("Ann", SetPlaying(False))
    party.disconnect("Ann")
    party.wait(60)
    party.send("Bob", SetPlaying(False))
    party.connect("Ann")
    assert (party.host, [seat.who.name for seat in party.state.players]) == ("Ann", ["Cy", "Di"])
    assert ["I play too" in party.on_screen(name) for name in ("Bob", "Cy")] == [True, False]
    party.send("Bob", SetPlaying(True))
    party.start()
    assert set(party.totals) == {"Bob", "Cy", "Di"}


def test_the_whole_room_shares_one_allowance_of_reactions(party):
    party.refuses("Ann", React("🔥"), "once your hand is over")
    party.score(Ann=20, Bob=15, Cy=18)
    assert isinstance(party.state.phase, Interval)
    party.send("Ann", React("🔥"))
    party.refuses("Bob", React("🔥"), "full of reactions")
    party.wait(0.5)
    assert party.send("Bob", React("🔥"))
