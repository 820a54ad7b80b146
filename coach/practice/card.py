"""What the coach shows: its advice on a roll, and its verdict on the keeps already made."""

from collections.abc import Hashable

from coach.explain import words
from coach.explain.advice_text import AdviceText, Option, advice_text, why_not
from coach.picks import Pick
from coach.solver.situations import Situation
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import ngettext
from tables.rules.values import Faces, Value
from tables.screens.fragments import Fragment, fragment

NEXT_BEST = 3


class Price(Value, frozen=True):
    """One keep's figure and cost as text. The page preloads all of them, to show on selection."""

    keep: Faces
    figure: str
    verdict: str
    costly: bool


def hint(pick: Pick, situation: Situation) -> Fragment:
    advice = advice_text(pick.kept, pick.roll, situation)
    prices = tuple(_price(advice, option) for option in advice.options)
    return _card("coach/hint", advice, prices=prices)


def verdict(pick: Pick, situation: Situation) -> Fragment:
    """Judges a keep made with the hint hidden, and shows the advice that was hidden."""
    advice = advice_text(pick.kept, pick.roll, situation)
    option = advice.option(pick.keep)
    title = (
        _("That cost {cost}").format(cost=option.cost) if option.cost else _("That was a best keep")
    )
    if option.cost:
        advice = advice.but(reason=why_not(pick.keep, pick.kept, pick.roll, situation))
    return _card("coach/verdict", advice, title=title, price=_price(advice, option))


def summary(picks: list[Pick], situation: Situation) -> str:
    """How well a whole hand was played, whatever the dice did."""
    chosen = [pick for pick in picks if pick.chosen]
    advised = ((pick, advice_text(pick.kept, pick.roll, situation)) for pick in chosen)
    mistakes = [(pick, advice) for pick, advice in advised if advice.option(pick.keep).cost]
    if not mistakes:
        return _("Every keep was a best one") if chosen else _("There was nothing to choose")
    total = sum(
        situation.cost(pick.kept + pick.keep, instead_of=pick.kept + advice.best.keep)
        for pick, advice in mistakes
    )
    count = len(mistakes)
    if not total:
        return ngettext(
            "One keep cost points, but no Win", "{count} keeps cost points, but no Win", count
        ).format(count=count)
    text = ngettext("One keep cost {cost}", "{count} keeps cost {cost}", count)
    return text.format(count=count, cost=words.amount(total, situation.unit))


def _card(template: str, advice: AdviceText, **more: Hashable) -> Fragment:
    return fragment(
        template,
        best=advice.best.keep,
        roll=advice.roll,
        headline=advice.headline,
        figures=advice.best.figures,
        shares=advice.shares,
        reason=advice.reason,
        next_best=tuple(
            (
                option.keep,
                formats.left_to_right(f"−{option.bare_cost}") if option.cost else _("as good"),
            )
            for option in advice.options[1 : 1 + NEXT_BEST]
        ),
        **more,
    )


def _price(advice: AdviceText, option: Option) -> Price:
    label, value = option.figures[0]
    # Translators: As in "Your pick, 1 and 4: Average 18.7".
    figure = _("Your pick, {dice}: {label} {value}").format(
        dice=formats.listed(option.keep), label=_(label), value=value
    )
    if option.cost:
        return Price(
            option.keep, figure, _("That costs {cost}").format(cost=option.cost), costly=True
        )
    praise = (
        _("The best keep: it costs 0") if option == advice.best else _("Just as good: it costs 0")
    )
    return Price(option.keep, figure, praise, costly=False)
