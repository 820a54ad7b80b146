"""Each statement of the house rules: ties, a 1·4·24 that pays double, and a game's length."""

import pytest

from tables.friends.rules.commands import Propose, SetOptions
from tables.friends.rules.events import GameEnded, RollOffBegan
from tables.friends.rules.state import Options, WaitingRoom
from tables.friends.rules.waiting_room import same_rules, standard_rules
from tables.rules.hand import Variant
from tables.rules.hosting import EndGame
from tables.rules.moves import HandEnded
from tables.rules.seating.commands import AddPlayer
from tests.tables.friends.rules.harness import Phone, Pot, started

either_way = pytest.mark.parametrize("kind", [Pot, Phone])


@pytest.mark.parametrize(
    "rule", [{"tie": "split"}, {"double_24": True}, {"length": 5}, {"bots": "relaxed"}]
)
def test_only_the_host_chooses_a_rule_before_the_game_and_it_clears_every_ready(rule):
    table = Pot()
    table.ready("Bob", "Cy")
    table.refuses("Bob", SetOptions(**rule), "Only the host")
    table.send("Ann", SetOptions(**rule))
    assert table.readied == []
    table.start()
    table.refuses("Ann", SetOptions(**rule), "already started")


@either_way
@pytest.mark.parametrize("scores", [(0, 20, 20), (0, 0, 0)])
def test_a_pot_carries_over_and_the_same_player_starts_with_everyone_anteing_again(kind, scores):
    table = started(kind=kind, tie="carry-over")
    table.score(*scores)
    assert (table.winner, table.state.pot, table.state.carried) == (None, 30, 1)
    table.next_round()
    assert (table.turn, table.state.pot) == ("Ann", 60)
    table.score(0, 0, 9)
    assert (table.nets, table.state.carried) == ({"Ann": -20, "Bob": -20, "Cy": 40}, 0)


def test_a_newcomer_pays_the_usual_ante_and_a_carried_pot_goes_back_if_the_game_ends_first():
    table = started("Ann Bob", tie="carry-over")
    table.score(20, 20)
    table.let_in("Cy")
    table.next_round()
    assert table.nets == {"Ann": -20, "Bob": -20, "Cy": -10}
    table.score(0, 0, 0)
    table.send("Ann", EndGame())
    assert [place.total for place in table.state.phase.standings.places] == [0, 0, 0]
    assert table.state.carried == 0


@either_way
def test_those_tied_roll_off_in_the_same_order_for_the_same_pot_until_one_wins(kind):
    table = started("Ann Bob Cy Di", kind, tie="roll-off")
    table.score(20, 0, 20, 20)
    assert (table.order, table.state.pot, table.round.number) == (["Ann", "Cy", "Di"], 40, 1)
    table.score(0, 0, 0)
    assert table.order == ["Ann", "Cy", "Di"]
    table.score(0, 15, 15)
    assert table.order == ["Cy", "Di"]
    table.score(8, 9)
    assert table.nets == {"Ann": -10, "Bob": -10, "Cy": -10, "Di": 30}
    assert [began.tied_on for began in table.told(RollOffBegan)] == [20, 0, 15]
    table.next_round()
    assert (table.turn, table.round.number) == ("Di", 2)


def test_a_roll_off_has_dice_of_its_own_and_says_so_to_the_coach():
    table = started("Ann Bob Cy", tie="roll-off", double_24=True)
    table.score(20, 20, 0)
    assert table.state.round_id == table.state.commitments.in_play.round == 2
    table.score(11)
    contest = table.told(HandEnded)[-1].played_for
    assert (contest.players, contest.pot, contest.rolling_off) == (2, 30, True)
    assert (contest.tie, contest.double_24) == ("roll-off", True)


def test_whoever_is_left_in_a_roll_off_takes_the_pot():
    table = started(tie="roll-off")
    table.score(20, 20, 0)
    table.leave("Ann")
    assert (table.winner, table.nets["Bob"]) == ("Bob", 20)


def test_the_pot_stays_when_all_of_a_roll_off_leave_with_one_phone():
    table = Pot()
    table.send("Ann", SetOptions(tie="roll-off"))
    table.send("Cy", AddPlayer("Kid"))
    table.start()
    table.score(0, 0, 20, 20)
    table.leave("Cy")
    assert (table.winner, table.state.pot) == (None, 40)
    table.next_round()
    table.score(20, 0)
    assert table.nets == {"Ann": 40, "Bob": -20, "Cy": -10, "Kid": -10}


def test_a_roll_off_does_not_wait_for_those_who_have_gone_away():
    table = started(tie="roll-off")
    table.score(20, 20, 0)
    table.tick()
    table.score(0)
    assert table.winner == "Bob"

    table = started(tie="roll-off")
    table.score(20, 20, 0)
    table.wait(120)
    assert table.nets == {"Ann": 5, "Bob": 5, "Cy": -10}


@either_way
def test_a_split_gives_odd_chips_to_the_earliest_and_the_earliest_starts(kind):
    table = started("Ann Bob Cy Di Ed", kind, tie="split", ante=1)
    table.score(0, 20, 0, 20, 20)
    assert table.nets == {"Ann": -1, "Bob": 1, "Cy": -1, "Di": 1, "Ed": 0}
    table.next_round()
    assert table.turn == "Bob"


@pytest.mark.parametrize("tie", ["push", "roll-off", "split"])
def test_a_round_in_which_nobody_qualifies_is_a_push(tie):
    table = started(tie=tie)
    table.score(0, 0, 0)
    assert (table.in_round, set(table.nets.values())) == (False, {0})


@pytest.mark.parametrize(
    ("rules", "scores", "net"),
    [
        ({"double_24": True}, (24, 0, 0), 40),
        ({"double_24": True}, (23, 0, 0), 20),
        ({}, (24, 0, 0), 20),
        ({"double_24": True, "tie": "split"}, (24, 24, 0), 5),
        ({"double_24": True, "tie": "roll-off"}, (20, 20, 0, 24, 0), 20),
    ],
)
def test_a_24_pays_double_when_it_wins_alone_and_not_in_a_roll_off(rules, scores, net):
    table = started(**rules)
    table.score(*scores)
    assert (table.nets["Ann"], sum(table.nets.values()), table.state.pot) == (net, 0, 0)


def test_only_those_in_the_round_pay_the_second_ante():
    table = started("Ann Bob Cy Di", double_24=True)
    table.let_in("Ed")
    table.score(24)
    table.leave("Bob")
    table.tick()
    table.score(0)
    assert table.nets == {"Ann": 50, "Bob": -10, "Cy": -20, "Di": -20, "Ed": 0}


def play_rounds(table, rounds, *scores):
    for _ in range(rounds):
        if not table.in_round:
            table.next_round()
        table.score(*scores)


@either_way
@pytest.mark.parametrize("length", [5, 10, 20])
def test_a_game_of_a_set_length_shows_its_last_result_and_ends_by_itself(kind, length):
    table = started("Ann Bob", kind, length=length)
    play_rounds(table, length, 20, 0)
    assert table.winner == "Ann"
    table.refuses("Ann", Propose(5), "between rounds")
    table.wait(10)
    assert isinstance(table.state.phase, WaitingRoom)
    assert (table.champions, table.state.phase.standings.rounds) == (["Ann"], length)


def test_a_last_round_that_carries_over_is_followed_by_more_until_the_pot_is_won():
    table = started("Ann Bob", length=5, tie="carry-over")
    play_rounds(table, 6, 20, 20)
    table.wait(10)
    assert table.told(GameEnded) == []
    play_rounds(table, 1, 0, 20)
    table.wait(10)
    assert [place.total for place in table.state.phase.standings.places] == [70, -70]


def test_a_race_ignores_the_rules_of_the_pot():
    table = started("Ann Bob", race=True, length=5, tie="roll-off", double_24=True)
    play_rounds(table, 6, 10, 10)
    assert (table.round.number, table.totals) == (7, {"Ann": 60, "Bob": 60})


def test_every_rule_in_the_sheet_goes_to_the_next_table_and_is_reset_but_the_stakes_are_not():
    rules = {"tie": "split", "double_24": True, "length": 5, "bots": "relaxed", "equal_turns": True}
    rules |= {"variant": Variant.TWO_FOUR, "tops_or_bottoms": True}
    table, following = Pot(), Pot()
    table.send("Ann", SetOptions(ante=25, race=True, **rules))
    table.send("Ann", SetOptions(away_minutes=5))
    following.send("Ann", same_rules(table.state.house_rules))
    assert (following.state.options, following.seating.away_after) == (Options(**rules), 300)
    table.send("Ann", standard_rules())
    assert (table.state.options, table.seating.away_after) == (Options(ante=25, race=True), 60)


def test_reset_leaves_real_dice_on_and_one_phone_gets_no_away_clock():
    table = Phone()
    table.send("Ann", SetOptions(real_dice=True, tie="split"))
    table.send("Ann", standard_rules())
    assert table.state.options == Options(real_dice=True)
    table.refuses("Ann", SetOptions(away_minutes=5), "no away clock")
