"""Events in words for the log, and the cues that show some of them briefly on the felt.

A game adds its own events by registering them with `narrate` and `cue`.
"""

from functools import singledispatch
from typing import Literal

from django.utils.safestring import SafeString

from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.rules import moves
from tables.rules.commitments import Draw, Restored
from tables.rules.hand import DICE, NO_QUALI, PERFECT, Hand, missing
from tables.rules.lows_goes import LowsWent
from tables.rules.seating import events
from tables.rules.seating.commands import PHRASES
from tables.rules.seating.state import Absence, Who
from tables.rules.values import Event, SeatId
from tables.screens import hands, seats, words
from tables.screens.fragments import Fragment, as_json, drawing_cache, fragment

Sound = Literal["", "roll", "keep", "miss", "chips", "win", "fanfare"]
# A word of the game that a log line uses, and that tables/terms.html explains.
Term = Literal["", "lows goes", "no quali", "cooked", "push"]
# The rolls that a log line reports, each with its round, for the page to verify later.
Shown = tuple[tuple[int, Draw], ...]

ENDING_SOUNDS: dict[int, Sound] = {NO_QUALI: "miss", PERFECT: "win"}


def line(
    text: str, who: Who | None = None, sound: Sound = "", shown: Shown = (), term: Term = ""
) -> Fragment:
    face, dice = who and seats.face(who), as_json(shown) if shown else ""
    return fragment("tables/news#line", text=text, face=face, sound=sound, shown=dice, term=term)


def line_about(
    who: Who, me: SeatId | None, yours: str, theirs: str, sound: Sound = "", **values: object
) -> Fragment:
    return line(words.say(who, me, yours, theirs, **values), who, sound)


@singledispatch
def narrate(event: Event, me: SeatId | None) -> Fragment | None:
    return None


@singledispatch
def cue(event: Event, me: SeatId | None) -> Fragment | None:
    return None


@narrate.register
def _seating(event: events.SEATING_EVENTS, me: SeatId | None) -> Fragment | None:
    match event:
        case events.SatDown(who):
            return line_about(who, me, _("<b>You</b> sit down."), _("{name} sits down."))
        case events.Asked(who):
            return line_about(who, me, _("<b>You</b> ask to join."), _("{name} asks to join."))
        case events.RequestEnded(who, why):
            return line_about(who, me, *_request_ending(why))
        case events.Left(who, why):
            return line_about(who, me, *_departure(why))
        case events.Renamed(was, who):
            return line_about(
                was,
                me,
                _("<b>You</b> are now called {new}."),
                _("{name} is now called {new}."),
                new=words.name(who),
            )
        case events.NameReset(who):
            text = words.say(
                who,
                me,
                _("<b>You</b> were given a new name by a moderator."),
                _("{name} was given a new name by a moderator."),
            )
            return line(words.fill('<span class="afresh">{}</span>', text), who)
        case events.BecameHost(who):
            return line_about(
                who, me, _("<b>You</b> are the host now."), _("{name} is the host now.")
            )
        case events.PrivacySet(private):
            return line(
                _("The table is now private.") if private else _("The table is now public.")
            )
        case events.SatOut(who):
            return line_about(who, me, _("<b>You</b> sit out."), _("{name} sits out."))
        case events.CameBack(who):
            return line_about(who, me, _("<b>You</b> are back."), _("{name} is back."))
    return None


@narrate.register
def _claim(event: events.CLAIM_EVENTS, me: SeatId | None) -> Fragment:
    if isinstance(event, events.Claimed):
        if event.wanted.seat == me:
            return line(
                words.fill(_("{name} claims your seat."), name=words.name(event.who)), event.who
            )
        yours, theirs = _("<b>You</b> claim {other}’s seat."), _("{name} claims {other}’s seat.")
        return line_about(event.who, me, yours, theirs, other=words.plain_name(event.wanted))
    return line_about(
        event.who,
        me,
        _("<b>You</b> now play from another device."),
        _("{name} now plays from another device."),
    )


@narrate.register
def _restored(event: Restored, me: SeatId | None) -> Fragment:
    text = _("The site was restored from a backup.")
    return line(words.fill('<span class="afresh">{}</span>', text))


@narrate.register
def _move(event: moves.MOVE_EVENTS, me: SeatId | None) -> Fragment:
    return _move_in_words(event, words.reader(event.who, me))


@drawing_cache
def _move_in_words(event: moves.MOVE_EVENTS, me: SeatId | None) -> Fragment:
    match event:
        case moves.Rolled(who, faces):
            text = words.say(
                who,
                me,
                _("<b>You</b> roll {dice}."),
                _("{name} rolls {dice}."),
                dice=words.faces(faces),
            )
            return line(text, who, "roll", ((event.round, Draw(who.seat, event.roll, faces)),))
        case moves.LandedCovered(who):
            return line_about(
                who,
                me,
                _("<b>You</b> roll the last die, covered."),
                _("{name} rolls the last die, covered."),
                sound="roll",
            )
        case moves.Kept(who, faces):
            return line_about(
                who,
                me,
                _("<b>You</b> keep {dice}."),
                _("{name} keeps {dice}."),
                dice=words.faces(faces),
                sound="keep",
            )
        case moves.Called(who, side, face):
            yours, theirs = _("<b>You</b> call top: a {face}."), _("{name} calls top: a {face}.")
            if side == "bottom":
                yours, theirs = (
                    _("<b>You</b> call bottom: a {face}."),
                    _("{name} calls bottom: a {face}."),
                )
            text = words.say(who, me, yours, theirs, face=face)
            return line(
                text, who, "keep", ((event.round, Draw(who.seat, event.roll, (event.top,))),)
            )
        case moves.HandEnded(who, hand):
            miss = "" if hand.score else " " + (_("Cooked.") if hand.cooked else _("No quali."))
            text = words.fill("{}{}", how_it_ended(event, me), miss)
            term: Term = "" if hand.score else "cooked" if hand.cooked else "no quali"
            return line(text, who, ENDING_SOUNDS.get(hand.score, ""), term=term)


@narrate.register
def _lows(event: LowsWent, me: SeatId | None) -> Fragment:
    # Translators: A player and the die that they rolled. A name may end in a number.
    each = pgettext("in lows goes", "{name} {face}")
    first, *again = (
        SafeString(
            formats.series(
                words.fill(each, name=_rolling(who, me), face=face) for who, face in throw
            )
        )
        for throw in event.throws
    )
    # Translators: The roll of one die each that decides who starts. {rolls} is "Ann 3, Bob 5".
    rolls = [words.fill(_("Lows goes: {rolls}."), rolls=first)]
    rolls += [words.fill(_("Again: {rolls}."), rolls=each) for each in again]
    shown = tuple(
        (event.round, Draw(who.seat, roll, (face,)))
        for roll, throw in enumerate(event.throws, start=DICE)
        for who, face in throw
    )
    starts = words.say(event.who, me, _("<b>You</b> start."), _("{name} starts."))
    return line(words.sentences(*rolls, starts), None, "roll", shown, "lows goes")


def headline(hand: Hand) -> str:
    if hand.score == PERFECT:
        return formats.left_to_right(hand.variant.perfect_hand)
    return _("Cooked") if hand.cooked else str(hand.score or _("No quali"))


def how_it_ended(event: moves.HandEnded, me: SeatId | None) -> SafeString:
    hand, to_beat = event.hand, event.to_beat
    figures: dict[str, object] = {"score": hand.score, "reach": hand.reach, "to_beat": to_beat}
    if not hand.loose and (needed := missing(hand.kept, hand.variant)):
        figures["dice"] = formats.listed(map(words.one_die, needed), "or")
        told = _("<b>You</b> never find {dice}."), _("{name} never finds {dice}.")
    elif hand.reach == NO_QUALI:
        told = _("<b>You</b> can no longer qualify."), _("{name} can no longer qualify.")
    elif hand.cooked and hand.loose:
        told = (
            _("<b>You</b> can reach only {reach}, short of {to_beat}."),
            _("{name} can reach only {reach}, short of {to_beat}."),
        )
    elif hand.cooked:
        told = (
            _("<b>You</b> reach only {reach}, short of {to_beat}."),
            _("{name} reaches only {reach}, short of {to_beat}."),
        )
    elif hand.score == to_beat:
        told = (
            _("<b>You</b> score <b>{score}</b>, a tie."),
            _("{name} scores <b>{score}</b>, a tie."),
        )
    elif to_beat:
        told = (
            _("<b>You</b> score <b>{score}</b>, beating {to_beat}."),
            _("{name} scores <b>{score}</b>, beating {to_beat}."),
        )
    else:
        told = _("<b>You</b> score <b>{score}</b>."), _("{name} scores <b>{score}</b>.")
    yours, theirs = told
    return words.say(event.who, me, yours, theirs, **figures)


@cue.register
def _hand_ended(event: moves.HandEnded, me: SeatId | None) -> Fragment | None:
    if event.who.bot and event.hand.score != PERFECT:
        return _brief_cue(event)  # A full cue would hide the next hand, which may begin at once.
    return _full_cue(event, words.reader(event.who, me))


def _brief_cue(event: moves.HandEnded) -> Fragment:
    """Short enough for one line on a phone. The log says why a hand missed."""
    text = _("{name} is cooked.") if event.hand.cooked else _("{name} has a no quali.")
    miss = words.fill(text, name=words.name(event.who))
    return fragment("tables/news#bot", text=how_it_ended(event, None) if event.hand.score else miss)


@drawing_cache
def _full_cue(event: moves.HandEnded, me: SeatId | None) -> Fragment:
    hand, colour = event.hand, event.who.colour
    return fragment(
        "tables/hand_ended",
        headline=headline(hand),
        detail=how_it_ended(event, me),
        style={NO_QUALI: "missed", PERFECT: "perfect"}.get(hand.score, "scored"),
        dice=hands.dice(hand, colour, mine=False) if hand.roll else None,
        tray=hands.tray(hand, colour),
    )


@cue.register
def _lows_went(event: LowsWent, me: SeatId | None) -> Fragment:
    rolls: dict[Who, tuple[int, ...]] = {}
    for throw in event.throws:
        for who, face in throw:
            rolls[who] = (*rolls.get(who, ()), face)
    return fragment(
        "tables/lows_goes",
        rolls=tuple(rolls.items()),
        starter=event.who,
        detail=words.say(
            event.who,
            me,
            _("<b>You</b> roll lowest, and start."),
            _("{name} rolls lowest, and starts."),
        ),
    )


def news(event: Event, me: SeatId | None) -> Fragment | None:
    """Shows the event's log line as a cue, since a phone and a big screen do not show the log."""
    log_line = narrate(event, me)
    return log_line and fragment("tables/news#news", text=log_line.values["text"])


cue.register(events.Left | events.BecameHost | events.ClaimGranted | moves.Called | Restored, news)


@cue.register
def _reacted(event: events.Reacted, me: SeatId | None) -> Fragment:
    return fragment(
        "tables/news#reaction", who=event.who, emoji=event.emoji, phrase=event.emoji in PHRASES
    )


def _rolling(who: Who, me: SeatId | None) -> SafeString:
    return words.names([who], me, pgettext("within a list", "you"))


def _departure(why: Absence) -> tuple[str, str]:
    return {
        "left": (_("<b>You</b> leave."), _("{name} leaves.")),
        "kicked": (_("<b>You</b> are removed by the host."), _("{name} is removed by the host.")),
        "removed": (
            _("<b>You</b> are removed by a moderator."),
            _("{name} is removed by a moderator."),
        ),
        "away": (
            _("<b>You</b> sat out too long, and leave."),
            _("{name} sat out too long, and leaves."),
        ),
    }[why]


def _request_ending(why: Absence) -> tuple[str, str]:
    unanswered = _("<b>You</b> got no answer in time."), _("{name} got no answer in time.")
    return {
        "removed": _departure("removed"),
        "turned down": (_("<b>You</b> were turned down."), _("{name} was turned down.")),
        "lapsed": unanswered,
        "left": (_("<b>You</b> no longer ask to join."), _("{name} no longer asks to join.")),
        "claim refused": (
            _("<b>You</b> were refused that seat."),
            _("{name} was refused that seat."),
        ),
        "claim lapsed": unanswered,
        "claim void": (
            _("<b>You</b> can no longer claim that seat."),
            _("{name} can no longer claim that seat."),
        ),
    }[why]
