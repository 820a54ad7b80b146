"""The practice felt: the score to beat, the hand, and the coach under it."""

from django.urls import reverse

from coach.explain import words
from coach.explain.advice_text import aim
from coach.picks import Pick, picks
from coach.practice import card
from coach.practice.rules import (
    HANDS_A_ROUND,
    TARGETS,
    Attempt,
    Choose,
    Practice,
    Resume,
    TriedAgain,
)
from coach.questions import Question
from coach.solver.goals import outlook
from tables.language.current import gettext as _
from tables.language.current import per_language, pgettext
from tables.rules.game import View
from tables.rules.hand import Variant
from tables.rules.moves import HandEnded
from tables.rules.seating.state import Who
from tables.rules.values import SeatId
from tables.screens import controls, frame, hands, narration
from tables.screens.fragments import LAYOUT, NOTHING, Fragment, Screen, fragment
from tables.screens.invitation import Address
from tables.screens.seats import Tag
from tables.screens.words import faces, fill


def screen(view: View[Practice], address: Address) -> Screen:
    table, who = view.state, view.seat.who
    upcoming = table.to_play
    shown = table.latest or upcoming
    explorer_link = _explorer_link(shown)
    return {
        LAYOUT: fragment("coach/practice"),
        "bar": frame.bar(_("Practice"), _aim(shown, table), warning=_leave_warning(table)),
        "targets": fragment(
            "coach/targets", chosen=table.target, choices=tuple(map(Choose, TARGETS))
        ),
        "scores": fragment("coach/practice#scores", tags=_scores(shown)),
        "dice": _result(table, shown, who)
        if shown.hand.over
        else hands.dice(shown.hand, who.colour, mine=True),
        "tray": hands.tray(shown.hand, who.colour, "live"),
        "coach": _withheld() if view.help_withheld else _coach(table, shown),
        "game-menu": explorer_link,
        "study": explorer_link,
        "hide": _hint_switch(table, shown),
        "action": _resume_button()
        if shown.hand.over and upcoming.hand.roll
        else hands.action(upcoming.hand, upcoming.number, who.seat),
        "variant": controls.text(table.variant),
        "variants": fragment(
            "components/variants",
            chosen=table.variant,
            choices=tuple(Choose(variant=variant) for variant in Variant),
        ),
    }


@narration.narrate.register
def _tried_again(event: TriedAgain, me: SeatId | None) -> Fragment:
    return narration.line_about(
        event.who,
        me,
        _("<b>You</b> try a roll again: {dice}."),
        _("{name} tries a roll again: {dice}."),
        dice=faces(event.roll),
    )


def _hint_switch(table: Practice, attempt: Attempt) -> Fragment:
    if attempt.again and table.in_play:
        return NOTHING
    switch = Choose(hide_hint=not table.hide_hint)
    return fragment("coach/practice#hide", hidden=table.hide_hint, switch=switch)


def _leave_warning(table: Practice) -> str:
    if (attempt := table.unfinished) is None:
        return ""
    if attempt.target == "yours":
        return _(
            "Your round of Yours is not finished, and leaving ends it. Finished hands stay in My "
            "hands."
        )
    return _("Your hand is not finished, and leaving ends it. Finished hands stay in My hands.")


def _explorer_link(attempt: Attempt) -> Fragment:
    """Links to the explorer for the current roll or, once the hand is over, its costliest keep."""
    situation, rolls = attempt.situation, picks(attempt.hand)

    def cost(pick: Pick) -> float:
        best = situation.play.best(pick.kept, pick.roll)
        return situation.cost(pick.kept + pick.keep, instead_of=pick.kept + best)

    if not rolls:
        bare = reverse("explorer", query={"from": "practice"})
        # Translators: The page that ranks every keep for any roll.
        return fragment("coach/menu", explorer=bare, label=_("Explorer"))
    chosen = [pick for pick in reversed(rolls) if pick.chosen and attempt.hand.over]
    pick = max(chosen, key=cost, default=rolls[-1])
    address = Question(pick.kept, pick.roll, situation, pick.keep).address("practice")
    return fragment("coach/menu", explorer=address, label=_("Explore this roll"))


def _aim(attempt: Attempt, table: Practice) -> str:
    goal = aim(attempt.situation)
    if attempt.again:
        return " · ".join([pgettext("a position that is tried again", "Again"), goal])
    if (attempt.target, attempt.hand.variant) != (table.target, table.variant):
        return " · ".join([goal, _("your change comes next")])
    if attempt.target == "yours":
        return " · ".join(
            [
                _("Hand {number} of {count}").format(
                    number=len(attempt.earlier) + 1, count=HANDS_A_ROUND
                ),
                goal,
            ]
        )
    return goal


def _scores(attempt: Attempt) -> tuple[Tag, ...]:
    if attempt.target != "yours":
        return ()
    played = (*attempt.earlier, attempt.hand)
    best = max(hand.score for hand in played)
    tags = [
        Tag(
            _("Hand {number}: {result}").format(number=number, result=narration.headline(hand)),
            "best" * (0 < hand.score == best),
        )
        if hand.over
        else Tag(_("Hand {number}: now").format(number=number), "playing")
        for number, hand in enumerate(played, start=1)
    ]
    return (
        *tags,
        *(Tag(_("Hand {number}").format(number=n + 1)) for n in range(len(played), HANDS_A_ROUND)),
    )


def _result(table: Practice, attempt: Attempt, who: Who) -> Fragment:
    hand = attempt.hand
    detail = narration.how_it_ended(HandEnded(who, hand, attempt.situation.to_beat), who.seat)
    return fragment(
        "coach/result",
        headline=narration.headline(hand),
        detail=detail,
        sequel=_way_back(table) if table.put_aside else _round_remark(attempt),
        dice=hands.dice(hand, who.colour, mine=False) if hand.roll else None,
    )


def _round_remark(attempt: Attempt) -> str:
    """Says what a finished hand means for its "yours" round."""
    if attempt.target != "yours":
        return ""
    if len(attempt.earlier) + 1 == HANDS_A_ROUND:
        return _("That ends the round.")
    # Translators: This hand has set the score that the next one has to beat.
    return _("That is the mark.") if attempt.hand.score > attempt.situation.to_beat else ""


def _coach(table: Practice, attempt: Attempt) -> Fragment:
    hand, situation = attempt.hand, attempt.situation
    rolls = picks(hand)
    made = [pick for pick in rolls if pick.keep]
    hides_hint = table.hides_hint(attempt)
    if hides_hint and made and made[-1].chosen:
        return card.verdict(made[-1], situation)
    if hand.over:
        return _remark(card.summary(made, situation), _prospects(table.to_play, is_next=True))
    if not hand.roll:
        return _remark(_("Roll when you are ready"), _prospects(attempt, is_next=False))
    if hides_hint:
        return _remark(
            _("You choose first"), _("Keep some dice, and I will say how good a keep it was.")
        )
    return card.hint(rolls[-1], situation)


def _way_back(table: Practice) -> str:
    """After a position was tried again: what became of the hand or the round that it put aside."""
    coming = table.to_play
    if coming.hand.roll:
        return _("Your own hand is waiting where you left it.")
    return (
        _("Your round goes on with hand {number}.").format(number=len(coming.earlier) + 1)
        if coming.earlier
        else ""
    )


def _prospects(attempt: Attempt, is_next: bool) -> str:
    to_beat = attempt.situation.to_beat
    fresh = outlook((), attempt.hand.variant, to_beat or None)
    if fresh.chase is None:
        told = (
            _("This hand averages <b>{points}</b> with best play."),
            _("The next hand averages <b>{points}</b> with best play."),
        )
        return fill(told[is_next], points=words.points(fresh.average))
    told = (
        _("This hand chases {score}: Win <b>{chance}</b> with best play."),
        _("The next hand chases {score}: Win <b>{chance}</b> with best play."),
    )
    return fill(told[is_next], score=to_beat, chance=words.percent(fresh.chase.win))


def _remark(title: str, detail: str) -> Fragment:
    return fragment("coach/practice#remark", title=title, detail=detail)


@per_language()
def _withheld() -> Fragment:
    return fragment(
        "coach/practice#remark",
        title=_("No hints just now"),
        detail=_("You have a hand to play at a table with other people."),
    )


@per_language()
def _resume_button() -> Fragment:
    return controls.main_button(_("Play on"), Resume())
