"""Hands as JSON, one record a hand, and as CSV or a workbook, one row a roll."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo

import msgspec
from django.http import HttpResponse
from django.utils.translation import gettext_noop

from coach.review.history import Played
from coach.review.judging import Judged
from tables import spreadsheet
from tables.language.current import gettext as _
from tables.rules.moves import Contest
from tables.rules.values import Faces
from tables.spreadsheet import Cell

NAME = "midnight-hands"
HAND = (
    # Translators: From here on, the column headings of a workbook of hands. Write plain words.
    gettext_noop("hand"),
    gettext_noop("ended_at"),
    gettext_noop("game"),
    gettext_noop("name"),
    gettext_noop("variant"),
    gettext_noop("to_beat"),
    gettext_noop("tied"),
    gettext_noop("still_to_roll"),
    gettext_noop("stake"),
    gettext_noop("pot"),
    gettext_noop("score"),
    gettext_noop("cooked"),
    gettext_noop("unit"),
    gettext_noop("expected"),
    gettext_noop("luck"),
    gettext_noop("cost"),
    gettext_noop("result"),
)
ROLL = (
    gettext_noop("kept"),
    gettext_noop("roll"),
    gettext_noop("keep"),
    gettext_noop("best"),
    gettext_noop("chosen"),
    gettext_noop("roll_luck"),
    gettext_noop("keep_cost"),
)
# These also describe the hand, but come last in the CSV so that other columns keep their places.
RULES = (
    gettext_noop("leaders"),
    gettext_noop("tie"),
    gettext_noop("double_24"),
    gettext_noop("rolling_off"),
    gettext_noop("needs"),
)


def as_json(hands: Sequence[Played]) -> HttpResponse:
    records = [
        dict(zip(HAND + RULES, _hand(hand) + _rules(hand), strict=True))
        | {"rolls": [dict(zip(ROLL, _roll(roll), strict=True)) for roll in hand.review.rolls]}
        for hand in hands
    ]
    return HttpResponse(
        msgspec.json.encode({"hands": records}),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{NAME}.json"'},
    )


def as_rows(hands: Sequence[Played], kind: spreadsheet.Kind, zone: tzinfo) -> HttpResponse:
    return spreadsheet.download(NAME, kind, _rows(hands, zone if kind == "xlsx" else None))


def _rows(hands: Sequence[Played], zone: tzinfo | None) -> Iterator[Sequence[Cell]]:
    yield [_(heading) for heading in (*HAND, *ROLL, *RULES)]
    for hand in hands:
        about, rules = _hand(hand, zone), _rules(hand)
        for roll in hand.review.rolls:
            yield (*about, *map(_cell, _roll(roll)), *rules)


def _cell(value: Faces | float | None) -> Cell:
    """Dice go in as one number, such as 1466, which no spreadsheet takes for a date."""
    if isinstance(value, tuple):
        return int("".join(map(str, value))) if value else None
    return value


def _hand(played: Played, zone: tzinfo | None = None) -> tuple[Cell, ...]:
    """With a zone its time is the reader's own, and otherwise it is a text in UTC."""
    review, hand = played.review, played.ended.hand
    situation = review.situation
    contest = situation.played_for if isinstance(situation.played_for, Contest) else None
    figures = situation.unit.lower(), review.expected, review.luck, review.cost, review.result
    return (
        played.id,
        played.at.astimezone(zone) if zone else played.at.isoformat(timespec="seconds"),
        played.game,
        played.ended.who.label,
        situation.variant.value,
        situation.to_beat or None,
        contest.tied if contest else None,
        contest.still_to_roll if contest else None,
        situation.stake if situation.unit == "chips" else None,
        contest.pot if contest else None,
        hand.score,
        hand.cooked,
        *(figures if review.is_judged else [None] * len(figures)),
    )


def _rules(played: Played) -> tuple[Cell, ...]:
    match played.ended.played_for:
        case Contest(leaders=leaders, tie=tie, double_24=double_24, rolling_off=rolling_off):
            return leaders, tie, double_24, rolling_off, None
    return None, None, None, None, played.ended.needs


def _roll(roll: Judged) -> tuple[Faces | float | None, ...]:
    pick = roll.pick
    luck, cost = (roll.luck, roll.cost) if roll.best else (None, None)
    return pick.kept, pick.roll, pick.keep, roll.best, pick.chosen, luck, cost
