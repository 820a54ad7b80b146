"""The How to play page. The solver computes every keep, reason and figure in its examples."""

from contextlib import suppress
from fractions import Fraction

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from coach.explain import words
from coach.pages import positions
from coach.parsing import read_dice
from coach.solver import odds
from coach.solver.goals import SCORES_TO_BEAT
from coach.solver.situations import Situation
from coach.solver.whole_table import seat_values
from tables.friends.rules import open_table
from tables.friends.rules.state import Options
from tables.language.current import per_language
from tables.players.middleware import same_for_everyone
from tables.rules.codes import read_code
from tables.rules.hand import NO_QUALI, PERFECT, Hand
from tables.rules.moves import Contest
from tables.rules.values import Refused
from tables.screens import hands, narration
from tables.screens.fragments import Fragment

CHARTED = range(14, PERFECT + 1)
CHASED = 20
EASY_BELOW = 17
ANTE = Options().ante
TABLE_SIZES = (2, 3, 4, 6, 8)
TABLE_OF = 6


@same_for_everyone
@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    back = {"back": reverse("home"), "to_a_table": False}
    with suppress(Refused):
        table = reverse("table", args=[read_code(request.GET.get("table", ""))])
        back = {"back": table, "to_a_table": True}
    return render(request, "coach/how_to_play.html", _content() | back)


@per_language()
def _content() -> dict[str, object]:
    fresh = odds.odds(scores=CHARTED)
    given_up = {score: odds.win_given_up(score) for score in SCORES_TO_BEAT}
    costliest = max(given_up, key=given_up.__getitem__)
    return {
        "hands": [_finished(dice) for dice in ("143566", "146666", "156663")],
        "average": words.points(fresh.average),
        "qualify": words.percent(fresh.qualify),
        "misses_one_in": round(1 / (1 - fresh.qualify)),
        "chart": [
            {
                "score": score,
                "beat": words.percent(chase.beat),
                "tie": words.percent(chase.tie),
                "win": words.percent(chase.win),
                "shares": words.shares(chase),
            }
            for score, chase in fresh.chasing.items()
        ],
        "rolled_again": [
            (dice, words.points(odds.worth_rolled_again(dice), 2)) for dice in range(1, 5)
        ],
        "take_the_qualifier": _example("", "123356"),
        "let_a_five_go": _example("14", "2356"),
        "keep_a_five": _example("146", "256"),
        "throw_it_back": _example("", "123356", CHASED),
        "take_the_win": _example("14", "5566", CHASED),
        "chased": CHASED,
        "opens_differently": words.percent(odds.openings(CHASED).chance, 0),
        "easy_below": EASY_BELOW,
        "easy_loss": words.percent(
            max(loss for score, loss in given_up.items() if score < EASY_BELOW)
        ),
        "dearest": costliest,
        "dearest_loss": words.percent(given_up[costliest]),
        "tie_perfect": words.percent(fresh.chasing[PERFECT].tie),
        "ante": ANTE,
        "race_to": Options().target,
        "open_table_clock": open_table.AWAY_AFTER,
        "tables": [_seats(size) for size in TABLE_SIZES],
        "table_of": TABLE_OF,
        "last_to_roll": _with_others_to_roll(0),
        "early_to_roll": _with_others_to_roll(TABLE_OF - 2),
    }


def _finished(dice: str) -> tuple[Fragment, str]:
    hand = Hand(keeps=(read_dice(dice),))
    return hands.tray(hand, "ivory"), narration.headline(hand)


def _example(kept: str, roll: str, to_beat: int = NO_QUALI) -> Fragment:
    return positions.example(read_dice(kept), read_dice(roll), Situation(to_beat=to_beat))


def _seats(size: int) -> dict[str, object]:
    values = [Fraction(value) * ANTE for value in seat_values(size)]
    return {
        "size": size,
        "first": words.signed(values[0], 2),
        "last": words.signed(values[-1], 2),
    }


def _with_others_to_roll(still_to_roll: int) -> Fragment:
    contest = Contest(ANTE, ANTE * TABLE_OF, TABLE_OF, still_to_roll, tied=False)
    return positions.example((1, 4), (4, 5, 5, 6), Situation(to_beat=18, played_for=contest))
