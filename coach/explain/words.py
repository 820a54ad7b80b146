"""Formats figures and keeps as text. A nonzero chance or cost is never rounded to zero."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from typing import Literal

from babel import Locale
from babel.lists import format_list

from coach.solver.goals import Chase
from coach.solver.ranking import Cost
from coach.solver.situations import Unit
from tables.rules.moves import Tie
from tables.rules.values import Faces

_ENGLISH = Locale("en", "GB")
_TIES: dict[Tie, str] = {
    "carry-over": "ties carry over",
    "roll-off": "ties roll off",
    "split": "ties split",
}


def points(amount: Fraction, places: int = 1) -> str:
    """As in "18.7". A half rounds up, as a player would round it."""
    whole, part = divmod(int(amount * 10**places + Fraction(1, 2)), 10**places)
    return f"{whole}.{part:0{places}}" if places else str(whole)


def signed(amount: Fraction, places: int = 1) -> str:
    """As in "+2.5". An amount that rounds to zero has no sign."""
    size = points(abs(amount), places)
    return ("" if not float(size) else "+" if amount > 0 else "−") + size


def percent(chance: Fraction, places: int = 1) -> str:
    """As in "54.3%". Only the impossible is "0%", and only the certain "100%"."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    least, share = Fraction(1, 10**places), chance * 100
    if share < least / 2:
        return f"<{points(least, places)}%"
    if share >= 100 - least / 2:
        return f">{points(100 - least, places)}%"
    return f"{points(share, places)}%"


def shares(chase: Chase) -> tuple[str, str]:
    """Beat and Tie as widths for a bar."""
    return f"{float(chase.beat):.2%}", f"{float(chase.tie):.2%}"


def apart(
    one: Fraction, other: Fraction, say: Callable[[Fraction, int], str], fewest: int = 1
) -> tuple[str, str]:
    """Two figures, with as many decimal places as it takes to show that they differ."""
    formatted = ((say(one, places), say(other, places)) for places in count(fewest))
    return next(pair for pair in formatted if pair[0] != pair[1] or one == other)


def cost(given_up: Cost) -> str:
    """As in "5.4% in Win", "0.03 points" or "0"."""
    if given_up.win:
        return amount(given_up.win, "Win")
    return amount(given_up.points, "points") if given_up else "0"


def amount(size: Fraction | float, unit: Unit) -> str:
    """As in "5.4% in Win" or "0.03 chips", with the decimal places that it takes to show."""
    if unit == "Win":
        return f"{_format_nonzero(Fraction(size) * 100)}% in Win"
    return f"{_format_nonzero(Fraction(size))} {unit}"


def worth(size: float, unit: Unit) -> str:
    """Formats an expected value. Chips get a sign, because they are a gain or a loss."""
    if unit == "Win":
        return percent(chance(size))
    return (signed if unit == "chips" else points)(Fraction(size))


def chance(win: float) -> Fraction:
    """Rounded, because floating-point error can leave a certain win just short of 100%."""
    return round(Fraction(win), 12)


def _format_nonzero(amount: Fraction) -> str:
    return apart(amount, Fraction(0), points)[0]


def listed(things: Sequence[object], style: Literal["standard", "or"] = "standard") -> str:
    """As in "1, 4 and 6"."""
    return format_list(list(map(str, things)), style, _ENGLISH)


def house_rules(tie: Tie, double_24: bool) -> list[str]:
    """Returns a phrase for each house rule that differs from the default."""
    return [rule for rule in (_TIES.get(tie), "24 pays double" if double_24 else None) if rule]


def headline(keep: Faces, roll: Faces) -> str:
    return f"Keep {named(keep, roll)}"


def named(keep: Faces, roll: Faces) -> str:
    """As in "the 6 alone", "1, 4, 6 and 6" or "them all"."""
    if len(keep) == len(roll):
        return {1: f"the {keep[0]}", 2: "them both"}.get(len(keep), "them all")
    if len(keep) > 1:
        return listed(sorted(keep))
    return f"the {keep[0]} alone" if roll.count(keep[0]) == 1 else f"just one {keep[0]}"
