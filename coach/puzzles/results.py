"""A finished Daily: its tally, the week, the other players, and the text to share."""

from datetime import date, timedelta
from fractions import Fraction

from django.utils.translation import gettext_noop

from coach.explain import words
from coach.puzzles import daily, days, streaks
from coach.puzzles.problems import MARKS, Mark
from tables.language.current import gettext as _
from tables.language.current import ngettext
from tables.rules.values import PlayerId, Value

_FEW = 20
_EMOJI = {"best": "⭐", "close": "🌗", "miss": "❌"}
# By the number of best keeps.
_REMARKS = (
    gettext_noop("A hard night. These will come back."),
    gettext_noop("One best keep. The rest will come back."),
    gettext_noop("Two best keeps. A start."),
    gettext_noop("Three best keeps. A fair night."),
    gettext_noop("Four best keeps. A sharp night."),
    gettext_noop("Five best keeps. Nearly perfect."),
    gettext_noop("Six best keeps. A perfect night."),
)


class Bar(Value, frozen=True):
    score: int
    share: str
    height: str
    mine: bool


def result(player: PlayerId, day: date, marks: list[Mark], offset: timedelta) -> dict[str, object]:
    score, streak, today = marks.count("best"), streaks.of(player, offset), days.today_at(offset)
    counts = daily.scores(day)
    everyone, tallest = sum(counts) or 1, max(counts) or 1
    others = everyone - 1
    week = [today - timedelta(ago) for ago in reversed(range(7))]
    return {
        "score": score,
        "remark": _(_REMARKS[score]),
        "legend": [(mark, marks.count(mark)) for mark in MARKS.values() if mark in marks],
        "streak": streak,
        "is_late": day < today and day not in streak.days,
        "week": [(each, each in streak.days) for each in week],
        "others": others,
        "beaten": _beaten(sum(counts[:score]), others),
        "bars": [
            Bar(
                n, words.percent(Fraction(count, everyone), 0), f"{count / tallest:.0%}", n == score
            )
            for n, count in enumerate(counts)
        ],
        "text": share_text(day, marks, streak.current),
    }


def _beaten(count: int, others: int) -> str:
    """Formats the players beaten: a count if few played, else a percentage. Empty for none."""
    if not count:
        return ""
    return str(count) if others <= _FEW else words.percent(Fraction(count, others), 0)


def share_text(day: date, marks: list[Mark], streak: int) -> str:
    lines = [
        _("Midnight Daily #{number} · {score}/6").format(
            number=days.number(day), score=marks.count("best")
        ),
        "".join(_EMOJI[mark] for mark in marks),
    ]
    if streak > 1:
        lines.append(
            "🔥 "
            + ngettext("{count}-day streak", "{count}-day streak", streak).format(count=streak)
        )
    return "\n".join(lines)
