"""What the coach shows: its advice on a roll, and its verdict on the keeps already made."""

from collections.abc import Hashable
from fractions import Fraction

from django.utils.html import format_html

from coach import words
from coach.advice import Advice, Cost, advise
from coach.goals import Outlook
from coach.practice.rules import Picked
from coach.reasons import reason
from tables.rules.hand import Hand
from tables.rules.values import Faces, SeatId, Value
from tables.screens.fragments import Fragment, fragment
from tables.screens.narration import line, narrate

NEXT_BEST = 3


class Price(Value, frozen=True):
    """One keep in words. The page holds one for each, to show the moment that it is selected."""

    keep: Faces
    figure: str
    verdict: str
    costly: bool


def advice_on(hand: Hand, to_beat: int) -> Advice:
    return advise(hand.kept, hand.roll, hand.variant, to_beat or None)


def hint(hand: Hand, to_beat: int) -> Fragment:
    advice = advice_on(hand, to_beat)
    prices = tuple(_price(advice, keep) for keep in advice.keeps)
    return _card(advice, "coach/hint", prices=prices)


def verdict(picked: Picked) -> Fragment:
    """For a player who chose first. Its card is the one that they did not see."""
    advice = advice_on(picked.hand, picked.to_beat)
    cost = advice.cost(picked.keep)
    title = f"That cost {words.cost(cost)}" if cost else "That was a best keep"
    return _card(advice, "coach/verdict", title=title, price=_price(advice, picked.keep))


def summary(picks: tuple[Picked, ...]) -> str:
    """How well a whole hand was played, whatever the dice did."""
    costs = [advice_on(pick.hand, pick.to_beat).cost(pick.keep) for pick in picks]
    slips = [cost for cost in costs if cost]
    if not slips:
        return "Every keep was a best one." if picks else "There was nothing to choose."
    win = sum((cost.win for cost in slips), Fraction())
    total = Cost(win, sum((cost.points for cost in slips), Fraction()))
    keeps = "One keep" if len(slips) == 1 else f"{len(slips)} keeps"
    return f"{keeps} cost you {words.cost(total)}."


@narrate.register
def _picked(event: Picked, me: SeatId | None) -> Fragment | None:
    advice = advice_on(event.hand, event.to_beat)
    if not (cost := advice.cost(event.keep)):
        return None
    best = words.headline(advice.best, event.hand.roll)
    return line(format_html("<b>Coach:</b> {}. Your pick costs {}.", best, words.cost(cost)))


def _card(advice: Advice, template: str, **more: Hashable) -> Fragment:
    outlook = advice.keeps[advice.best]
    chase = outlook.chase
    runners_up = list(advice.keeps)[1 : 1 + NEXT_BEST]
    return fragment(
        template,
        best=advice.best,
        roll=advice.hand.roll,
        headline=words.headline(advice.best, advice.hand.roll),
        figures=_figures(outlook),
        shares=words.shares(chase) if chase else None,
        reason=reason(advice),
        next_best=tuple((keep, _short_cost(advice.cost(keep))) for keep in runners_up),
        **more,
    )


def _figures(outlook: Outlook) -> tuple[tuple[str, str], ...]:
    """The one that the coach maximises comes first."""
    average = ("Average", words.points(outlook.average))
    qualify = ("Qualify", words.percent(outlook.qualify))
    if (chase := outlook.chase) is None:
        return average, qualify
    chances = (("Win", chase.win), ("Beat", chase.beat), ("Tie", chase.tie))
    return (*((name, words.percent(chance)) for name, chance in chances), qualify, average)


def _price(advice: Advice, keep: Faces) -> Price:
    cost = advice.cost(keep)
    figure = " ".join(_figures(advice.outlook(keep))[0])
    if cost:
        verdict = f"That costs {words.cost(cost)}"
    else:
        verdict = "The best keep" if tuple(sorted(keep)) == advice.best else "Just as good"
        verdict += ": it costs 0"
    return Price(keep, f"Your pick, {words.listed(sorted(keep))}: {figure}", verdict, bool(cost))


def _short_cost(cost: Cost) -> str:
    return f"−{words.cost(cost).removesuffix(' in Win')}" if cost else "as good"
