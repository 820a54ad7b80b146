"""Changing the ante between rounds."""

import pytest

from tables.friends.rules.commands import Propose, Vote
from tables.friends.rules.events import ProposalEnded, Proposed
from tests.tables.friends.rules.harness import Pot, between_rounds, started

YES, NO = Vote(25, agree=True), Vote(25, agree=False)


@pytest.fixture
def table():
    """Bob has proposed an ante of 25."""
    table = between_rounds()
    table.send("Bob", Propose(25))
    return table


@pytest.fixture
def cy_sits_out():
    table = started()
    table.score(20, 0)
    table.wait(60)
    return table


def outcome(table):
    """How each proposal ended, and the ante now."""
    return [ended.how for ended in table.told(ProposalEnded)], table.state.options.ante


@pytest.mark.parametrize("ante", [1, 500])
def test_any_player_can_propose_a_lower_or_higher_ante(ante):
    table = between_rounds()
    assert table.send("Cy", Propose(f" {ante} ")) == [Proposed(table.who("Cy"), ante)]


@pytest.mark.parametrize(
    ("ante", "reason"), [(10, "10 already"), (0, "1 to 500"), (501, "1 to 500"), ("x", "1 to 500")]
)
def test_a_proposal_needs_a_different_ante_in_range(ante, reason):
    between_rounds().refuses("Bob", Propose(ante), reason)


@pytest.mark.parametrize("set_up", [Pot, started])
def test_proposals_are_for_between_rounds(set_up):
    set_up().refuses("Bob", Propose(25), "between rounds")


def test_proposing_and_voting_need_a_seat(table):
    table.join("Di")
    table.refuses("Di", Propose(30), "You have no seat")
    table.refuses("Di", NO, "You have no seat")


def test_the_new_ante_takes_effect_when_all_agree(table):
    table.send("Ann", YES)
    table.ignores("Ann", YES)
    assert outcome(table) == ([], 10)
    table.send("Cy", YES)
    assert outcome(table) == (["agreed"], 25)
    table.next_round()
    assert table.state.pot == 75


def test_a_new_ante_clears_every_ready(table):
    table.ready("Ann", "Bob", "Cy")
    table.send("Ann", YES)
    table.send("Cy", YES)
    assert (table.readied, table.in_round) == ([], False)


def test_one_refusal_ends_the_proposal(table):
    table.send("Ann", NO)
    assert outcome(table) == (["refused"], 10)
    table.refuses("Cy", YES, "no longer open")


def test_the_proposer_can_withdraw(table):
    table.send("Bob", NO)
    assert outcome(table) == (["withdrawn"], 10)


def test_a_proposal_ends_when_its_proposer_leaves(table):
    table.leave("Bob")
    assert outcome(table) == (["withdrawn"], 10)


def test_there_is_one_proposal_at_a_time(table):
    table.refuses("Ann", Propose(30), "still open")


def test_a_yes_to_one_ante_is_no_yes_to_the_next(table):
    table.send("Bob", NO)
    table.send("Bob", Propose(500))
    table.refuses("Ann", YES, "no longer open")


def test_a_proposal_lapses_after_a_minute(table):
    table.wait(59)
    table.send("Ann", YES)
    assert outcome(table) == ([], 10)
    table.wait(1)
    assert outcome(table) == (["lapsed"], 10)


def test_no_round_starts_while_a_proposal_is_open(table):
    table.ready("Ann", "Bob", "Cy")
    assert not table.in_round
    table.send("Cy", NO)
    assert (table.in_round, table.state.pot) == (True, 30)


def test_a_player_who_sits_out_has_no_say(cy_sits_out):
    table = cy_sits_out
    table.send("Bob", Propose(25))
    table.refuses("Cy", NO, "no vote while you sit out")
    table.send("Ann", YES)
    assert outcome(table) == (["agreed"], 25)


def test_a_player_who_sits_out_can_propose_and_withdraw(cy_sits_out):
    table = cy_sits_out
    table.send("Cy", Propose(25))
    table.send("Cy", NO)
    assert outcome(table) == (["withdrawn"], 10)


def test_a_proposal_passes_when_the_last_doubter_leaves(table):
    table.send("Ann", YES)
    table.leave("Cy")
    assert outcome(table) == (["agreed"], 25)


def test_a_ready_clock_stops_for_a_vote_and_goes_on_with_what_it_had_left():
    table = between_rounds("Ann Bob")
    table.ready("Ann")
    table.wait(45)
    table.send("Ann", Propose(500))
    table.wait(59)
    assert (table.sitting_out, table.state.options.ante) == ([], 10)
    table.wait(1)
    assert table.told(ProposalEnded) == [ProposalEnded(500, "lapsed")]
    table.wait(14)
    assert table.sitting_out == []
    table.wait(1)
    assert (table.sitting_out, table.state.options.ante) == (["Bob"], 10)


def test_no_ready_clock_starts_during_a_vote():
    table = between_rounds("Ann Bob")
    table.send("Ann", Propose(500))
    table.ready("Ann")
    table.wait(60 + 59)
    assert (table.sitting_out, table.state.options.ante) == ([], 10)


def test_a_newcomer_has_to_agree_too(table):
    table.let_in("Di")
    table.send("Ann", YES)
    table.send("Cy", YES)
    assert outcome(table) == ([], 10)
