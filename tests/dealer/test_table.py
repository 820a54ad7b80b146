"""A dealer table: its start, hands at the same time, its clocks, and coming and going."""

from dealer.rules.bets import Bet
from dealer.rules.messages import CouldNotCover, PlayedFor, SetBet, Settled
from tables.rules.moves import HandEnded, Keep, Roll
from tables.rules.seating.commands import Eject, Kick, React, Ready, SetPrivate, Shut
from tests.dealer.harness import DEALER_ROLLS, Dealer, started
from tests.tables.rules.harness import player_id


def playing(table):
    return [table.name(seat) for seat in table.state.round.plays] if table.state.in_play else []


def test_a_round_starts_when_everyone_is_ready_and_takes_the_stakes_then():
    table = Dealer()
    table.ready("Ann", "Bob")
    assert (playing(table), table.chips()) == ([], 1000)
    table.ready("Cy")
    assert (playing(table), table.chips(), table.readied) == (["Ann", "Bob", "Cy"], 950, [])


def test_a_table_works_with_one_player():
    assert playing(started("Ann")) == ["Ann"]


def test_a_round_starts_20_seconds_after_the_first_ready_and_the_rest_watch():
    table = Dealer()
    table.wait(100)
    table.ready("Ann")
    table.wait(10)
    table.ready("Bob")
    table.wait(9.5)
    assert playing(table) == []
    table.wait(0.5)
    assert (playing(table), table.chips("Cy")) == (["Ann", "Bob"], 1000)
    table.refuses("Cy", Roll(*table.stamp("Cy")), "no hand to play")


def test_the_clock_stops_when_nobody_is_ready():
    table = Dealer()
    table.ready("Ann")
    table.send("Ann", Ready(False, table.seating.ready_check))
    table.wait(16)
    table.ready("Ann")
    table.wait(19)
    assert playing(table) == []
    table.wait(1)
    assert playing(table) == ["Ann"]


def test_the_clock_runs_on_while_anyone_is_ready():
    table = Dealer()
    table.ready("Ann", "Bob")
    table.wait(15)
    table.send("Ann", Ready(False, table.seating.ready_check))
    table.wait(5)
    assert playing(table) == ["Bob"]


def test_if_nobody_is_ready_when_the_seconds_end_the_next_ready_gets_20_more():
    table = Dealer()
    table.ready("Ann")
    table.send("Ann", Ready(False, table.seating.ready_check))
    table.wait(20)
    assert table.state.round_id == 0
    table.ready("Bob")
    assert table.due_at == table.now + 20


def test_a_ready_that_was_too_late_for_a_round_does_not_bet_on_the_next():
    table = Dealer("Ann Bob")
    late = Ready(True, table.seating.ready_check)
    table.ready("Ann")
    table.wait(20)
    table.refuses("Bob", late, "already begun")
    table.score(20)
    table.dealer_rolls("145556")
    table.refuses("Bob", late, "just changed")


def test_ready_is_refused_to_a_wallet_that_cannot_cover_its_bets():
    table = Dealer()
    table.leave_with(40)
    table.refuses("Ann", Ready(True, 0), "come to 50, and you have 40.")


def test_a_seat_whose_wallet_no_longer_covers_its_bets_watches():
    table = Dealer("Ann Bob")
    table.ready("Ann")
    table.leave_with(49)
    table.ready("Bob")
    assert (playing(table), table.chips()) == (["Bob"], 49)
    assert table.told(CouldNotCover) == [CouldNotCover(table.who("Ann"))]


def test_hands_are_played_at_the_same_time_and_then_one_dealers_hand_settles_all():
    table = started()
    first = {name: Roll(*table.stamp(name)) for name in table.seated}
    table.dice.script("145666 142355 145555")
    for name in table.seated:
        table.send(name, first[name])
    table.play_as("Cy", "/145555")
    table.play_as("Ann", "/145666")
    assert not table.state.round.dealers_turn
    table.play_as("Bob", "/142355")
    table.dealer_rolls("146661 1")
    assert [table.chips(name) for name in table.seated] == [1050, 950, 1050]
    assert list(table.state.nets.values()) == [50, -50, 50]


def test_nobody_can_move_for_another_seat():
    table = started()
    table.refuses("Bob", Roll(*table.stamp("Ann")), "moved on")


def test_the_dealer_plays_to_the_end_even_against_a_1_4_24_that_is_paid_already():
    table = started("Ann")
    table.score(24)
    assert table.chips() == 1075
    table.dealer_rolls(DEALER_ROLLS[0])
    assert (table.state.round.dealer.loose, table.chips()) == (0, 1075)


def test_after_30_seconds_the_table_moves_as_the_dealer_would():
    table = started("Ann")
    table.play_as("Ann", "123356")
    table.wait(29.5)
    assert table.told(PlayedFor) == []
    table.dice.script("14666")
    table.wait(0.5)
    [ended] = table.told(HandEnded)
    assert (ended.hand.keeps[0], ended.hand.unattended) == ((6,), (0, 1))


def test_after_two_such_moves_in_a_row_it_plays_the_rest_without_waiting():
    table = started("Ann")
    table.dice.script("123356 14622 65")
    table.wait(30)
    assert table.hand_of("Ann").step == 1
    table.wait(29.5)
    assert table.hand_of("Ann").step == 1
    table.wait(0.5)
    [ended] = table.told(HandEnded)
    assert (ended.hand.score, ended.hand.unattended) == (23, (0, 1, 2))


def test_a_move_of_ones_own_starts_the_count_again():
    table = started("Ann")
    table.dice.script("123356")
    table.wait(30)
    table.play_as("Ann", "/1 23356")
    table.dice.script("2233")
    table.wait(30)
    hand = table.hand_of("Ann")
    assert (hand.roll, hand.unattended) == ((2, 2, 3, 3), (1,))
    assert table.due_at == table.now + 30


def test_a_keep_that_arrives_just_after_the_tables_own_does_nothing():
    table = started("Ann")
    table.play_as("Ann", "123356")
    keep = Keep(*table.stamp("Ann"), (1,))
    table.dice.script("22333")
    table.wait(30)
    table.refuses("Ann", keep, "moved on")


def test_each_player_has_a_clock_of_their_own():
    table = started("Ann Bob")
    table.wait(20)
    table.play_as("Ann", "123356")
    table.dice.script("222333")
    table.wait(10)
    assert table.told(PlayedFor) == [PlayedFor(table.who("Bob"))]


def test_a_newcomer_sits_down_in_a_round_without_asking_and_plays_the_next():
    table = started("Ann")
    table.join("Bob")
    table.bet(200, name="Bob")
    assert (table.seated, playing(table)) == (["Ann", "Bob"], ["Ann"])
    table.score(20)
    table.dealer_rolls("145556")
    table.ready("Ann", "Bob")
    assert (playing(table), table.chips("Bob")) == (["Ann", "Bob"], 800)


def test_leaving_forfeits_only_the_bets_still_open_and_coming_back_does_not_undo_it():
    table = Dealer("Ann Bob")
    table.bet(100, Bet.ODD, Bet.DEALER_NO_QUALI)
    table.ready("Ann", "Bob")
    table.play_as("Ann", "145555")
    table.leave("Ann")
    table.join("Ann")
    table.refuses("Ann", Keep(1, 1, 1, (1,)), "no hand to play")
    table.score(20, "Bob")
    table.dealer_rolls(DEALER_ROLLS[0])
    assert table.gains() == [(Bet.ODD, 45), (Bet.MAIN, -100), (Bet.DEALER_NO_QUALI, -50)]
    assert [event.ending for event in table.told(Settled)][1:3] == ["forfeited"] * 2
    assert table.chips() == 895


def test_a_round_that_all_its_players_have_left_is_over():
    table = started("Ann")
    table.join("Bob")
    table.leave("Ann")
    assert (table.state.in_play, table.host) == (False, "Bob")


def test_a_lost_connection_forfeits_nothing():
    table = started("Ann")
    table.disconnect("Ann")
    table.dice.script("145556 145555")
    table.wait(70)
    assert table.chips() == 1050


def test_a_moderator_who_removes_a_player_or_shuts_the_table_gives_their_bets_back():
    table = started()
    table.score(0, "Bob")
    table.send(None, Eject(player_id("Bob")))
    assert (table.chips("Bob"), table.chips("Ann"), table.state.in_play) == (1000, 950, True)
    table.send(None, Shut())
    assert (table.chips("Ann"), table.chips("Cy"), table.due_at) == (1000, 1000, None)
    assert {event.ending for event in table.told(Settled)} == {"refunded"}


def test_the_host_kicks_between_rounds_and_the_kicked_have_to_ask():
    table = started("Ann Bob")
    table.refuses("Ann", Kick(2), "Wait for the round")
    table.score(20)
    table.score(20, "Bob")
    table.dealer_rolls("145556")
    table.send("Ann", Kick(2))
    table.join("Bob")
    assert (table.seated, table.asking) == (["Ann"], ["Bob"])
    table.refuses("Bob", SetBet(10), "no seat")


def test_the_host_can_make_the_table_private_at_any_time():
    table = started()
    assert table.seating.listed
    table.send("Ann", SetPrivate(True))
    assert not table.seating.listed


def test_only_those_who_are_watching_can_react():
    table = started()
    table.refuses("Ann", React("🔥"), "while someone else is playing")
    table.score(20)
    assert table.send("Ann", React("🔥"))


def test_a_wallet_is_seen_by_its_owner_alone():
    table = started()
    assert [list(table.view(name).state.purses) for name in ("Bob", "Stranger")] == [[2], []]
