"""Practice: its scores to beat, and what the coach shows."""

import json
import re
from random import Random

import pytest

from coach.picks import picks, set_up
from coach.practice.rules import TARGETS, Choose, Resume, TriedAgain, TryAgain
from coach.review.judging import review
from coach.solver.situations import Situation
from tables.proof.record import Record, faults
from tables.rules.commitments import Revealed
from tables.rules.dice import SeededDice
from tables.rules.hand import Hand, Variant
from tables.rules.moves import Contest, HandEnded, Keep, Wager
from tables.rules.seating.commands import Join
from tests.coach.harness import Practice
from tests.support.state_machine import invariant, rule
from tests.tables.rules.simulation import Simulation, legal_move, simulate
from tests.tables.screens.simulation import DrawsPages

# Drawing practice asks whether its player has a hand to play elsewhere.
pytestmark = pytest.mark.django_db

SEVENTEEN, TWENTY, TWENTY_TWO = "145552/145552", "145555/145555", "145566/145566"
NO_QUALI = "666666/666666"


def prices(table):
    (listed,) = table.html.values("data-prices")
    return {"".join(map(str, price["keep"])): price for price in json.loads(listed)}


def test_yours_is_rounds_of_three_in_which_two_hands_chase_the_best_so_far():
    table, chased = Practice(), []
    for hand in SEVENTEEN, TWENTY, TWENTY_TWO, TWENTY_TWO, "145555/14555", TWENTY_TWO:
        chased.append(table.to_beat)
        table.play(hand)
    assert chased == [0, 17, 20, 0, 22, 22]


def test_after_a_no_quali_the_next_hand_plays_for_the_average():
    table = Practice()
    table.play(NO_QUALI)
    assert table.to_beat == 0
    table.play(TWENTY)
    assert table.to_beat == 20


def test_the_round_shows_its_three_scores():
    table = Practice()
    table.play(TWENTY, "142222/222")
    table.play(TWENTY_TWO)
    assert "Hand 1: 20Hand 2: CookedHand 3: 22" in table.html.text
    assert "beating 20. That ends the round." in table.html.text


@pytest.mark.parametrize("target", range(18, 25))
def test_every_hand_chases_a_chosen_score_and_can_be_cooked(target):
    table = Practice(target=target)
    for _ in range(4):
        assert table.to_beat == target
        assert table.play("222222" + "/222" * (target <= 20)).cooked


def test_with_none_no_hand_chases_or_is_cooked():
    table = Practice(target="none")
    assert table.play(TWENTY_TWO, "141111/141111").score == 4
    assert table.to_beat == 0


def test_a_change_of_choice_applies_from_the_next_hand():
    table = Practice(target=18)
    table.play("145555")
    table.choose(target=24, variant=Variant.TWO_FOUR)
    assert "Chasing 18 · your change comes next" in table.html.text
    assert table.play("/145555").score == 20
    assert (table.to_beat, table.hand_of("Ann").variant) == (24, Variant.TWO_FOUR)


def test_a_change_of_variant_starts_a_new_round():
    table = Practice()
    table.play(TWENTY)
    table.choose(variant=Variant.ONE_TWO)
    assert table.to_beat == 0
    assert table.play("125566/125566").score == 22


@pytest.mark.parametrize("target", [17, 25, 0, -1, 10**30])
def test_only_the_offered_scores_can_be_chosen(target):
    Practice().refuses("Ann", Choose(target), "can be Yours, None, or 18 to 24.")


def test_nobody_else_can_sit_down_or_choose():
    table = Practice()
    table.refuses("Bob", Join("Bob", "sky"), "")
    table.refuses("Bob", Choose(20), "no seat")


def test_a_repeated_keep_changes_nothing():
    table = Practice()
    table.play("123456")
    stamp = table.stamp("Ann")
    table.play("/1 12345")
    table.refuses("Ann", Keep(*stamp, (1,)), "moved on")


def test_for_the_average_the_card_has_average_and_qualify():
    table = Practice(target="none")
    table.play("123466")
    assert "Keep 1, 4, 6 and 6 Average20.2Qualify100%" in table.html.text
    assert table.html.values("data-selects") == ["[1,4,6,6]"]


def test_when_chasing_the_card_has_all_five_figures_the_reason_and_the_next_best():
    table = Practice(target=20)
    table.play("123356")
    text = table.html.text
    assert "Keep the 6 alone Win54.3%Beat49.4%Tie9.9%Qualify79.6%Average16.5 The 1 can wait" in text
    assert "−5.4% −9.0% −12.7%" in text


def test_every_keep_is_priced_in_the_page():
    table = Practice(target=20)
    table.play("653321")
    priced = prices(table)
    assert len(priced) == 47
    assert priced["6"]["verdict"] == "The best keep: it costs 0"
    assert priced["16"]["figure"] == "Your pick, 1 and 6: Win 48.9%"
    assert priced["16"]["verdict"] == "That costs 5.4% in Win"


def test_an_equally_good_keep_costs_0():
    table = Practice(target="none")
    table.play("666623/6662 23")
    assert {price["verdict"] for price in prices(table).values()} == {
        "The best keep: it costs 0",
        "Just as good: it costs 0",
    }


def test_a_verdict_gives_the_reason_against_the_keep_that_was_made():
    table = Practice()
    table.send("Ann", Choose(target=20, hide_hint=True))
    table.play("125566/1 12345")
    assert "54.3%, against 45.4% by keeping the 1 alone." in table.html.text
    assert "1 too" not in table.html.text


def test_a_hidden_hint_is_not_sent_and_the_verdict_comes_after():
    table = Practice(target=20, hide_hint=True)
    table.play("123356")
    assert "You choose first" in table.html.text
    assert "Keep the 6" not in table.html.text
    assert table.html.values("data-prices") == table.html.values("data-selects") == []
    table.play("/16 4662")
    assert "That cost 5.4% in Win" in table.html.text
    assert "Keep the 6 alone" in table.html.text
    table.play("/466 6")
    assert "That was a best keep" in table.html.text


@pytest.mark.parametrize(
    ("target", "hand", "said"),
    [
        (20, "145566/145566", "Every keep was a best one"),
        (20, "123356/16 4666/4666", "One keep cost 5.4% in Win"),
        ("none", "146622/146622", "One keep cost 4.2 points"),
        ("none", "146666/1466 66/6 2/2", "2 keeps cost 6.3 points"),
        (24, "222333", "There was nothing to choose"),
    ],
)
def test_a_finished_hand_is_summed_up(target, hand, said):
    table = Practice(target=target)
    table.play(hand)
    assert said in table.html.text


def test_a_position_tried_again_is_played_for_what_it_was_played_for():
    table = Practice()
    earlier = table.play("142233/14 4556/4556")
    table.play("123456")
    situation = Situation(to_beat=18, played_for=Contest(10, 60, 6, 4, tied=False))
    table.send("Ann", TryAgain(set_up(picks(earlier)[1], earlier), situation))
    assert "Again · 18 to beat, 4 players to roll" in table.html.text
    assert ("You choose first" in table.html.text, "6 alone" in table.html.text) == (True, False)
    table.play("/56 66")
    assert "That cost 1.7 chips" in table.html.text
    assert "Keep the 6 alone Chips−1.4" in table.html.text
    table.play("/66")
    assert (table.state.to_play.target, table.to_beat) == ("yours", 20)
    table.send("Ann", TryAgain(set_up(picks(earlier)[1], earlier), situation))
    assert table.play("/6 111/11").cooked


def try_again(table, notation=None):
    hand = Hand(keeps=((1, 4, 6, 6),), kept_from=((),), roll=(2, 5))
    table.send("Ann", TryAgain(hand, Situation()))
    if notation:
        table.play(notation)


def test_a_round_of_yours_goes_on_after_positions_are_tried_again():
    table = Practice()
    table.play(SEVENTEEN)
    try_again(table, "/5 1/1")
    try_again(table, "/25")
    assert "Your round goes on with hand 2." in table.html.text
    table.play(TWENTY, TWENTY_TWO)
    assert "Hand 1: 17Hand 2: 20Hand 3: 22" in table.html.text


def test_a_hand_that_was_put_aside_comes_back_with_its_dice_under_a_seed_not_yet_shown():
    table = Practice()
    hand = table.play(SEVENTEEN, "142233/14 2356")
    try_again(table)
    table.refuses("Ann", Resume(), "moved on")
    table.play("/25")
    assert "Play on" in table.html.text
    table.send("Ann", Resume())
    table.refuses("Ann", Resume(), "moved on")
    assert (table.state.latest.hand, table.to_beat) == (hand.but(hinted=(0, 1)), 17)
    assert table.state.round_id > max(told.deal.round for told in table.told(Revealed))
    assert table.play("/6 666/666").score == 24
    assert "Hand 1: 17Hand 2: 1·4·24Hand 3" in table.html.text


def test_the_dice_of_a_hand_that_was_put_aside_can_be_checked():
    table, random = Practice(dice=SeededDice(b"put aside")), Random(1)
    table.send("Ann", legal_move(table, "Ann", random))
    try_again(table)
    while table.state.in_play or table.state.put_aside:
        table.send("Ann", legal_move(table, "Ann", random))
    records = [Record.of(told, "") for told in table.told(Revealed)]
    assert [list(faults(record)) for record in records] == [[]] * 3


def test_try_again_tapped_twice_sets_the_position_up_once():
    table = Practice()
    try_again(table)
    try_again(table)
    assert (len(table.told(TriedAgain)), table.state.round_id) == (1, 1)


@pytest.mark.parametrize(
    ("target", "hands", "lost"),
    [
        ("yours", [], []),
        ("yours", ["123456"], ["round of Yours"]),
        ("yours", [TWENTY], ["round of Yours"]),
        ("yours", [TWENTY] * 3, []),
        (20, ["123456"], ["hand"]),
        (20, [TWENTY], []),
    ],
)
def test_the_arrow_asks_first_only_if_something_is_unfinished(target, hands, lost):
    table = Practice(target=target)
    for hand in hands:
        table.play(hand)
    for _ in range(2):
        assert re.findall(r"Your ([\w ]+) is not finished", table.html.text) == lost
        try_again(table)


def test_the_explorer_opens_on_the_felts_roll_and_then_on_the_hands_costliest_keep():
    def linked():
        (link,) = {it for it in table.html.values("href") if it.startswith("/explorer/")}
        return link.partition("?")[2]

    table = Practice(target=20)
    assert linked() == "from=practice"
    table.play("123356/16 4666")
    assert linked() == "kept=16&roll=4666&variant=1-4&beat=20&from=practice"
    table.play("/4666")
    assert linked() == "roll=123356&keep=16&variant=1-4&beat=20&from=practice"


def test_a_position_from_a_race_is_tried_again_for_the_win():
    table = Practice()
    table.send("Ann", TryAgain(Hand(roll=(1, 4, 3, 5, 5, 5)), Situation(needs=18)))
    assert "Again · Needing 18 to win the race" in table.html.text
    table.play("/143555")
    assert "Keep them all Points18.0" in table.html.text


class PracticeSimulation(DrawsPages, Simulation):
    table_class = Practice

    def willing_command(self, table, name, random):
        return legal_move(table, name, random)

    def progress(self, table):
        return table.state.round_id

    def field_values(self, random):
        number, _, step = self.table.stamp("A")
        return super().field_values(random) | {
            "round": [number, number, number - 1],
            "step": [step, step, step + 1],
            "target": [*TARGETS, "yours", None, 3, 99],
            "variant": [*Variant, None],
            "hide_hint": [True, False, None],
        }

    def milestones(self, event):
        cooked = isinstance(event, HandEnded) and event.hand.cooked
        return [*super().milestones(event), *["cooked"] * cooked]

    def left_alone_the_clocks_run_down_and_the_table_closes(self):
        """No rule here: practice waits for its player for ever."""

    @rule()
    def the_player_chooses(self, random):
        choices = random.choice(TARGETS), random.choice(list(Variant)), random.random() < 0.5
        self.send("A", Choose(*choices))

    @rule()
    def a_position_is_tried_again(self, random):
        for ended in self.table.told(HandEnded)[-1:]:
            contest = Contest(10, 30, 3, random.randrange(2), tied=False)
            situation = Situation(ended.hand.variant, ended.to_beat, random.choice([None, contest]))
            if not ended.to_beat and random.random() < 0.3:
                situation = situation.but(played_for=Wager(50))
            for choice in review(ended).choices[-1:]:
                self.send("A", TryAgain(set_up(choice.pick, ended.hand), situation))
                self.met["again"] += 1

    @invariant
    def no_clock_runs(self):
        assert self.table.due_at is None


@pytest.mark.slow
def test_whatever_is_sent_to_practice_it_holds_and_can_be_drawn():
    wanted = {"HandEnded", "cooked", "again", "Refused", "Left"}
    simulate(PracticeSimulation, wanted, examples=15, steps=40)
