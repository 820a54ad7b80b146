"""The explorer: any position, with every keep ranked. Its address is the whole question."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from coach import positions
from coach.counsel import counsel
from coach.fair_play import closed_in_a_live_round
from coach.goals import SCORES_TO_BEAT
from coach.situations import Situation
from coach.typed import read_dice, read_score_to_beat, read_variant
from coach.whole_table import SIZES
from tables.rules.friends.state import Options
from tables.rules.hand import NO_QUALI, Variant
from tables.rules.moves import Contest
from tables.rules.typed import read_number
from tables.rules.values import Refused

FIELDS = ("kept", "roll", "variant", "beat", "after", "seats", "tied")
OPENING = {"roll": "123356", "beat": "20"}
STILL_TO_ROLL = range(SIZES[-1])
ANTE = Options().ante


@require_safe
@never_cache
@closed_in_a_live_round
def explorer(request: HttpRequest) -> HttpResponse:
    asked: Mapping[str, Any] = request.GET if request.GET.keys() & FIELDS else OPENING
    typed = {field: asked.get(field, "").strip() for field in FIELDS}
    context: dict[str, object] = {
        "typed": typed,
        "variants": list(Variant),
        "scores": [str(score) for score in reversed(SCORES_TO_BEAT)],
        "followers": [str(players) for players in STILL_TO_ROLL],
        "sizes": [str(size) for size in SIZES],
        "link": request.build_absolute_uri(),
    }
    try:
        kept, roll, situation = read_dice(typed["kept"]), read_dice(typed["roll"]), _read(typed)
        context["options"] = counsel(kept, roll, situation).options
        context |= {"situation": situation, "example": positions.example(kept, roll, situation)}
    except Refused as refusal:
        context["refusal"] = refusal
    return render(request, "coach/explorer.html", context)


def _read(typed: Mapping[str, str]) -> Situation:
    variant = read_variant(typed["variant"] or Variant.ONE_FOUR)
    to_beat = read_score_to_beat(typed["beat"]) if typed["beat"] else NO_QUALI
    if not typed["after"]:
        return Situation(variant, to_beat)
    after = read_number(typed["after"], STILL_TO_ROLL, "The number still to roll")
    tied = bool(to_beat) and typed["tied"].lower() not in ("", "0", "no", "false", "off")
    # Somebody has rolled already if there is a score to beat, and two have if it is tied.
    fewest = max(SIZES[0], bool(to_beat) + tied + 1 + after)
    seats = read_number(typed["seats"], SIZES, "The number of seats") if typed["seats"] else None
    if fewest > (most := seats or SIZES[-1]):
        raise Refused(f"That takes {fewest} players, and the table seats {most}.")
    players = seats or fewest
    return Situation(variant, to_beat, Contest(ANTE, ANTE * players, players, after, tied))
