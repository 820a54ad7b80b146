"""The practice felt: the score to beat, the hand, and the coach under it."""

from django.utils.html import format_html

from coach import words
from coach.goals import outlook
from coach.practice import card
from coach.practice.rules import HANDS_A_ROUND, TARGETS, Attempt, Choose, Practice
from tables.rules.game import View
from tables.rules.hand import Variant
from tables.rules.moves import HandEnded
from tables.rules.seating.state import Stage, Who
from tables.screens import controls, frame, hands, narration
from tables.screens.fragments import LAYOUT, Fragment, Screen, fragment
from tables.screens.invitation import Address, Description
from tables.screens.seats import Tag


def describe(table: Practice) -> Description:
    return Description(Stage.ROUND, "Practice", ())


def screen(view: View[Practice], address: Address) -> Screen:
    table, who = view.state, view.seat.who
    coming = table.to_play
    shown = table.latest or coming
    return {
        LAYOUT: fragment("coach/practice"),
        "bar": frame.bar("Practice", _aim(coming, table)),
        "targets": fragment(
            "coach/targets", chosen=table.target, choices=tuple(map(Choose, TARGETS))
        ),
        "scores": fragment("coach/scores", tags=_scores(shown)),
        "dice": _result(shown, who)
        if shown.hand.over
        else hands.dice(shown.hand, who.colour, mine=True),
        "tray": hands.tray(shown.hand, who.colour, "live"),
        "coach": _coach(table, shown),
        "hide": fragment("coach/hide", hidden=table.hide_hint, switch=_switch_hint(table)),
        "action": hands.action(coming.hand, coming.number, who.seat),
        "variant": controls.text(table.variant),
        "variants": fragment(
            "components/variants",
            chosen=table.variant,
            choices=tuple(Choose(variant=variant) for variant in Variant),
        ),
    }


def _switch_hint(table: Practice) -> Choose:
    return Choose(hide_hint=not table.hide_hint)


def _aim(attempt: Attempt, table: Practice) -> str:
    aim = f"chasing {attempt.to_beat}" if attempt.to_beat else "for the average"
    if (attempt.target, attempt.hand.variant) != (table.target, table.variant):
        return f"This hand {aim} · then your change"
    if attempt.target == "yours":
        return f"Hand {len(attempt.earlier) + 1} of {HANDS_A_ROUND} · {aim}"
    return aim.capitalize() if attempt.to_beat else f"Playing {aim}"


def _scores(attempt: Attempt) -> tuple[Tag, ...]:
    if attempt.target != "yours":
        return ()
    played = (*attempt.earlier, attempt.hand)
    best = max(hand.score for hand in played)
    tags = [
        Tag(f"Hand {number}: {narration.headline(hand)}", "best" * (0 < hand.score == best))
        if hand.over
        else Tag(f"Hand {number}: now", "playing")
        for number, hand in enumerate(played, start=1)
    ]
    return (*tags, *(Tag(f"Hand {n + 1}") for n in range(len(played), HANDS_A_ROUND)))


def _result(attempt: Attempt, who: Who) -> Fragment:
    hand = attempt.hand
    return fragment(
        "coach/result",
        headline=narration.headline(hand),
        detail=narration.how_it_ended(HandEnded(who, hand, attempt.to_beat), who.seat),
        dice=hands.dice(hand, who.colour, mine=False) if hand.roll else None,
    )


def _coach(table: Practice, attempt: Attempt) -> Fragment:
    hand = attempt.hand
    if table.hide_hint and attempt.picks:
        return card.verdict(attempt.picks[-1])
    if hand.over:
        return _remark(card.summary(attempt.picks), _prospects(table.to_play, "The next hand"))
    if not hand.roll:
        return _remark("Roll, and I will name the best keep.", _prospects(attempt, "This hand"))
    if table.hide_hint:
        return _remark("You choose first.", "Keep some dice, and I will tell you how good it was.")
    return card.hint(hand, attempt.to_beat)


def _prospects(attempt: Attempt, subject: str) -> str:
    fresh = outlook((), attempt.hand.variant, attempt.to_beat or None)
    if fresh.chase is None:
        figure = words.points(fresh.average)
        return format_html("{} averages <b>{}</b> with best play.", subject, figure)
    win = words.percent(fresh.chase.win)
    return format_html("{} chases {}: Win <b>{}</b> with best play.", subject, attempt.to_beat, win)


def _remark(title: str, detail: str) -> Fragment:
    return fragment("coach/remark", title=title, detail=detail)
