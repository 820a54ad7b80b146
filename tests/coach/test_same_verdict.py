"""Whatever My hands can judge, the explorer can show, and it says the same."""

from collections import Counter
from random import Random
from typing import get_args

import pytest
from django.http import QueryDict
from django.utils import timezone

from coach.questions import FIELDS, Question
from coach.review.cards import card
from coach.review.history import Played
from coach.review.judging import review
from coach.solver.goals import SCORES_TO_BEAT
from coach.solver.situations import Situation
from tables.rules.hand import Hand, Variant
from tables.rules.main_bet import MAIN_BETS
from tables.rules.moves import Contest, HandEnded, Race, Tie, Wager
from tests.support.client import Html
from tests.support.depth import sampled
from tests.tables.friends.rules.simulation import PotSimulation, RaceSimulation
from tests.tables.rules.simulation import simulate

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def any_situation(game, random):
    variant, to_beat = random.choice(list(Variant)), random.choice([0, *SCORES_TO_BEAT[8:]])
    ante, after = random.choice([1, 10, 500]), random.randrange(3)
    tied = bool(to_beat) and random.random() < 0.5
    return {
        "average": Situation(variant),
        "chasing": Situation(variant, to_beat or 20),
        "pot": Situation(variant, to_beat, Contest(ante, 5 * ante, 5, after, tied)),
        "fuller pot": Situation(variant, to_beat, Contest(10, 67, 5, after, tied)),
        "house rules": Situation(variant, to_beat, any_house_rules(to_beat, random)),
        "dealer": Situation(played_for=Wager(random.choice(MAIN_BETS))),
        "race alone": Situation(variant, needs=random.choice([0, 3, 12, 18, 24])),
        "race": Situation(
            variant, 0, Race(random.randint(1, 60), (30, 9), random.choice([None, 1]))
        ),
    }[game]


def any_house_rules(to_beat, random):
    leaders, tie = random.randint(1, 3) * bool(to_beat), random.choice(get_args(Tie))
    rules = tie, random.random() < 0.5, tie == "roll-off" and random.random() < 0.5
    return Contest(
        10, random.choice([50, 150]), 5, random.randrange(2), leaders > 1, leaders, *rules
    )


def played_at_random(situation, random):
    hand = Hand(situation.variant)
    while not hand.over:
        roll = tuple(random.choices(range(1, 7), k=hand.loose))
        keep = tuple(random.sample(roll, random.randint(1, min(2, len(roll)))))
        hand = hand.but(roll=roll).keep(keep).against(situation.to_beat)
    ended = HandEnded(None, hand, situation.to_beat, situation.played_for, situation.needs)
    return Played(1, timezone.now(), "practice", ended, review(ended))


@pytest.mark.parametrize(
    "game",
    sampled(
        ["chasing", "house rules", "dealer", "race"], ["average", "race alone", "pot", "fuller pot"]
    ),
)
def test_the_explorer_gives_the_best_keep_the_cost_and_the_reason_of_my_hands(client, game):
    random, verdicts = Random(game), Counter()
    while verdicts.total() < 100:
        situation = any_situation(game, random)
        shown = card(played_at_random(situation, random), None)
        for row in (row for row in shown["rows"] if row["pick"].chosen):
            pick, mistake = row["pick"], "cost" in row
            address = Question(pick.kept, pick.roll, situation, pick.keep).address()
            text = Html(client.get(row.get("explorer", address)).content.decode()).text
            assert shown["aim"] in text
            if mistake:
                assert f"{row['headline']}." in text
                assert f" cost {row['cost']}." in text
                assert row["reason"] in text
            else:
                assert " was a best keep." in text or " cost no Win." in text
            verdicts[mistake] += 1
    assert min(verdicts[True], verdicts[False]) >= 5


@pytest.mark.parametrize(
    ("simulation", "wanted"),
    [(PotSimulation, {"a fuller pot", "a tie", "a roll-off"}), (RaceSimulation, {"a need"})],
)
def test_every_situation_that_a_table_makes_has_an_address(simulation, wanted):
    class Asking(simulation):
        def milestones(self, event):
            if not isinstance(event, HandEnded):
                return []
            situation = Situation.of(event.hand.variant, event)
            contest = situation.unit == "chips" and event.played_for
            question = Question((), (1, 2, 3, 4, 5, 6), situation)
            asked = QueryDict(question.address().partition("?")[2])
            assert Question.read({field: asked.get(field, "") for field in FIELDS}) == question
            met = {
                "a fuller pot": contest and contest.pot > contest.ante * contest.players,
                "a tie": contest and contest.tied,
                "a roll-off": contest and contest.rolling_off,
                "a need": event.needs is not None,
            }
            return [name for name, so in met.items() if so]

    simulate(Asking, wanted, examples=10, steps=30)
