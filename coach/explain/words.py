"""Formats figures and keeps as text. A nonzero chance or cost is never rounded to zero."""

from collections.abc import Callable
from fractions import Fraction
from itertools import count

from coach.solver.goals import Chase
from coach.solver.ranking import Cost
from coach.solver.situations import Unit
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.rules.moves import Tie
from tables.rules.values import Faces


def points(amount: Fraction, places: int = 1) -> str:
    """As in "18.7". A half rounds up, as a player would round it."""
    whole, part = divmod(int(amount * 10**places + Fraction(1, 2)), 10**places)
    return formats.decimal(f"{whole}.{part:0{places}}") if places else str(whole)


def signed(amount: Fraction, places: int = 1) -> str:
    """As in "+2.5". An amount that rounds to zero has no sign."""
    size = points(abs(amount), places)
    if size == points(Fraction(0), places):
        return size
    return formats.left_to_right(("+" if amount > 0 else "−") + size)


def percent(chance: Fraction, places: int = 1) -> str:
    """As in "54.3%". Only the impossible is "0%", and only the certain "100%"."""
    least, share = Fraction(1, 10**places), chance * 100
    if chance in (0, 1):
        figure = str(share)
    elif share < least / 2:
        figure = f"<{points(least, places)}"
    elif share >= 100 - least / 2:
        figure = f">{points(100 - least, places)}"
    else:
        figure = points(share, places)
    return formats.percent(figure)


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
    """As in "5.4% in Win" or "0.03 chips"."""
    texts = {
        # Translators: What a keep costs. The figure always has decimals.
        "Win": _("{figure} in Win"),
        "chips": _("{figure} chips"),
        "points": _("{figure} points"),
    }
    return texts[unit].format(figure=bare_amount(size, unit))


def worth(size: float, unit: Unit) -> str:
    """Formats an expected value. Chips get a sign, because they are a gain or a loss."""
    if unit == "Win":
        return percent(chance(size))
    return (signed if unit == "chips" else points)(Fraction(size))


def chance(win: float) -> Fraction:
    """Rounded, because floating-point error can leave a certain win just short of 100%."""
    return round(Fraction(win), 12)


def house_rules(tie: Tie, double_24: bool) -> list[str]:
    """Returns a phrase for each house rule that differs from the default."""
    ties = {
        "carry-over": _("ties carry over"),
        "roll-off": _("ties roll off"),
        "split": _("ties split"),
    }
    return list(filter(None, [ties.get(tie), _("24 pays double") if double_24 else None]))


def headline(keep: Faces, roll: Faces) -> str:
    # Translators: Advice. {dice} is "1, 4 and 6", "the 6 alone", "them all" or the like.
    return _("Keep {dice}").format(dice=named(keep, roll))


def named(keep: Faces, roll: Faces) -> str:
    """As in "the 6 alone", "1, 4, 6 and 6" or "them all"."""
    if len(keep) == len(roll) == 1:
        return the(keep[0])
    if len(keep) == len(roll):
        return (
            pgettext("the dice to keep", "them both")
            if len(keep) == 2
            else pgettext("the dice to keep", "them all")
        )
    if len(keep) > 1:
        return formats.listed(sorted(keep))
    if roll.count(keep[0]) == 1:
        return pgettext("the dice to keep", "the {face} alone").format(face=keep[0])
    return pgettext("the dice to keep", "just one {face}").format(face=keep[0])


def bare_amount(size: Fraction | float, unit: Unit) -> str:
    """As in "5.4%" or "0.03", with the decimal places that it takes to show."""
    figure = apart(Fraction(size) * (100 if unit == "Win" else 1), Fraction(0), points)[0]
    return formats.percent(figure) if unit == "Win" else figure


def the(face: int) -> str:
    # Translators: A die, as the subject or the object of the coach's sentences.
    return _("the {face}").format(face=face)
