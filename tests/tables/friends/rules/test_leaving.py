"""What becomes of a leaver's ante, score and turn."""

from tables.friends.rules.events import AntesReturned, Pushed, RoundBegan, TurnBegan
from tables.rules.hosting import EndGame
from tables.rules.seating.commands import Kick
from tests.tables.friends.rules.harness import between_rounds, started


def carrying():
    """Cy left a round that Ann and Bob then tied."""
    table = started()
    table.leave("Cy")
    table.score(20, 20)
    return table


def test_a_leavers_ante_stays_in_the_pot_and_their_turn_is_skipped():
    table = started()
    table.leave("Bob")
    table.score(18, 19)
    assert table.nets == {"Ann": -10, "Bob": -10, "Cy": 20}


def test_a_leaver_cannot_win_with_the_best_score():
    table = started()
    table.score(15, 24)
    table.leave("Bob")
    assert table.round.to_beat == 15
    table.score(16)
    assert table.winner == "Cy"


def test_a_hand_in_play_chases_the_new_score_to_beat():
    table = started()
    table.score(15, 24)
    table.play("143333")
    table.leave("Bob")
    assert table.play("/143 655/655").score == 19


def test_a_cooked_hand_stays_cooked_when_the_leader_leaves():
    table = started()
    table.score(24, 23)
    table.leave("Ann")
    assert (table.hand_of("Bob").cooked, table.round.to_beat, table.turn) == (True, 0, "Cy")
    table.score(4)
    assert table.winner == "Cy"


def test_a_tie_is_broken_when_one_of_the_two_leaves():
    table = started()
    table.score(20, 20)
    table.leave("Ann")
    table.score(0)
    assert table.winner == "Bob"


def test_leaving_in_mid_hand_gives_the_next_player_a_whole_turn():
    table = started()
    table.play("123466")
    table.wait(59)
    table.leave("Ann")
    assert table.told(TurnBegan)[-1] == TurnBegan(table.who("Bob"))
    table.wait(59)
    assert table.turn == "Bob"


def test_the_round_is_settled_when_the_last_to_play_leaves():
    table = started()
    table.score(18, 19)
    table.leave("Cy")
    assert (table.winner, table.nets["Bob"]) == ("Bob", 20)


def test_the_only_player_left_takes_the_pot_at_once_even_without_a_score():
    table = started()
    table.score(0, 20)
    table.leave("Bob", "Cy")
    assert (table.winner, table.nets) == ("Ann", {"Ann": 20, "Bob": -10, "Cy": -10})


def test_a_newcomer_waiting_to_play_does_not_keep_a_round_alive():
    table = started("Ann Bob")
    table.let_in("Cy")
    table.leave("Ann")
    assert table.winner == "Bob"


def test_coming_back_in_the_same_round_does_not_restore_the_hand():
    table = started()
    table.score(24)
    table.leave("Ann")
    table.let_in("Ann")
    table.score(20, 20)
    assert (table.winner, table.nets) == (None, {"Ann": -10, "Bob": 0, "Cy": 0})


def test_a_tie_after_a_leaver_accounts_for_every_chip():
    table = carrying()
    assert (table.nets, table.state.pot) == ({"Ann": 0, "Bob": 0, "Cy": -10}, 10)
    assert table.told(Pushed) == [Pushed(tied_on=20, carried=10)]


def test_a_carried_ante_goes_to_the_next_winner_however_many_pushes_later():
    table = carrying()
    table.next_round()
    assert table.told(RoundBegan)[-1] == RoundBegan(number=2, ante=10, pot=30)
    table.score(0, 0)
    table.next_round()
    table.score(0, 20)
    table.send("Ann", EndGame())
    assert [(place.who.name, place.total) for place in table.state.phase.standings.places] == [
        ("Bob", 20),
        ("Ann", -10),
        ("Cy", -10),
    ]


def test_a_carried_ante_stays_in_the_pot_when_its_owner_returns_and_pushes():
    table = carrying()
    table.let_in("Cy")
    table.next_round()
    table.score(0, 0, 0)
    assert (table.nets["Cy"], table.state.pot) == (-10, 10)


def test_a_carried_ante_goes_back_if_the_game_ends_first():
    table = carrying()
    table.send("Ann", EndGame())
    assert table.told(AntesReturned) == [AntesReturned(10)]
    assert [place.total for place in table.state.phase.standings.places] == [0, 0, 0]


def test_a_carried_ante_goes_back_if_the_table_closes():
    table = carrying()
    table.leave("Ann", "Bob")
    assert (table.nets, table.state.pot) == ({"Ann": 0, "Bob": 0, "Cy": 0}, 0)


def test_a_player_who_comes_back_has_the_same_net():
    table = between_rounds()
    table.leave("Ann")
    table.send("Bob", Kick(table.seat_id("Cy")))
    table.let_in("Cy")
    table.let_in("Ann")
    assert table.seated == ["Bob", "Cy", "Ann"]
    assert table.nets == {"Ann": 20, "Bob": -10, "Cy": -10}


def test_the_next_in_the_order_starts_for_a_winner_who_left():
    table = started()
    table.score(0, 20, 0)
    table.leave("Bob")
    table.next_round()
    assert table.order == ["Cy", "Ann"]


def test_the_next_in_the_order_starts_for_a_starter_who_left_a_pushed_round():
    table = started()
    table.leave("Ann")
    table.score(0, 0)
    table.let_in("Ann")
    table.next_round()
    assert table.order == ["Bob", "Cy", "Ann"]


def test_the_round_begins_when_the_only_unready_player_leaves():
    table = between_rounds()
    table.ready("Ann", "Bob")
    table.leave("Cy")
    assert (table.in_round, table.state.pot, table.nets["Cy"]) == (True, 20, -10)
