"""Events in words for the log, and the cues that show some of them briefly on the felt.

A game adds its own events by registering them with `narrate` and `cue`.
"""

from functools import singledispatch
from typing import Literal

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from tables.rules import moves
from tables.rules.commitments import Draw, Restored
from tables.rules.hand import DICE, NO_QUALI, PERFECT, Hand, missing
from tables.rules.lows_goes import LowsWent
from tables.rules.seating import events
from tables.rules.seating.commands import PHRASES
from tables.rules.seating.state import Who
from tables.rules.values import Event, SeatId
from tables.screens import hands, seats, words
from tables.screens.fragments import Fragment, as_json, drawing_cache, fragment

Sound = Literal["", "roll", "keep", "miss", "chips", "win", "fanfare"]
# A word of the game that a log line uses, and that tables/terms.html explains.
Term = Literal["", "lows goes", "no quali", "cooked", "push"]
# The rolls that a log line reports, each with its round, for the page to verify later.
Shown = tuple[tuple[int, Draw], ...]

DEPARTURES = {
    "left": "[leave|leaves].",
    "kicked": "[are|is] removed by the host.",
    "removed": "[are|is] removed by a moderator.",
    "away": "sat out too long, and [leave|leaves].",
}
ENDING_SOUNDS: dict[int, Sound] = {NO_QUALI: "miss", PERFECT: "win"}
REQUEST_ENDINGS = {
    "removed": DEPARTURES["removed"],
    "turned down": "[were|was] turned down.",
    "lapsed": "got no answer in time.",
    "left": "no longer [ask|asks] to join.",
    "claim refused": "[were|was] refused that seat.",
    "claim lapsed": "got no answer in time.",
    "claim void": "can no longer claim that seat.",
}


def line(
    text: str, who: Who | None = None, sound: Sound = "", shown: Shown = (), term: Term = ""
) -> Fragment:
    face, dice = who and seats.face(who), as_json(shown) if shown else ""
    return fragment("tables/news#line", text=text, face=face, sound=sound, shown=dice, term=term)


def line_about(
    who: Who, me: SeatId | None, text: str, *values: object, sound: Sound = ""
) -> Fragment:
    return line(words.say(who, me, text, *values), who, sound)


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
            return line_about(who, me, "[sit|sits] down.")
        case events.Asked(who):
            return line_about(who, me, "[ask|asks] to join.")
        case events.RequestEnded(who, why):
            return line_about(who, me, REQUEST_ENDINGS[why])
        case events.Left(who, why):
            return line_about(who, me, DEPARTURES[why])
        case events.Renamed(was, who):
            return line_about(was, me, "[are|is] now called {}.", words.name(who, None))
        case events.NameReset(who):
            text = words.say(who, me, "[were|was] given a new name by a moderator.")
            return line(words.fill('<span class="afresh">{}</span>', text), who)
        case events.BecameHost(who):
            return line_about(who, me, "[are|is] the host now.")
        case events.PrivacySet(private):
            return line(f"The table is now {'private' if private else 'public'}.")
        case events.SatOut(who):
            return line_about(who, me, "[sit|sits] out.")
        case events.CameBack(who):
            return line_about(who, me, "[are|is] back.")
    return None


@narrate.register
def _claim(event: events.CLAIM_EVENTS, me: SeatId | None) -> Fragment:
    if isinstance(event, events.Claimed):
        return line_about(event.who, me, "[claim|claims] {} seat.", words.whose(event.wanted, me))
    return line_about(event.who, me, "now [play|plays] from another device.")


@narrate.register
def _restored(event: Restored, me: SeatId | None) -> Fragment:
    text = "The site was restored from a backup."
    return line(words.fill('<span class="afresh">{}</span>', text))


@narrate.register
def _move(event: moves.MOVE_EVENTS, me: SeatId | None) -> Fragment:
    return _move_in_words(event, words.reader(event.who, me))


@drawing_cache
def _move_in_words(event: moves.MOVE_EVENTS, me: SeatId | None) -> Fragment:
    match event:
        case moves.Rolled(who, faces):
            text = words.say(who, me, "[roll|rolls] {}.", words.faces(faces))
            return line(text, who, "roll", ((event.round, Draw(who.seat, event.roll, faces)),))
        case moves.LandedCovered(who):
            return line_about(who, me, "[roll|rolls] the last die, covered.", sound="roll")
        case moves.Kept(who, faces):
            return line_about(who, me, "[keep|keeps] {}.", words.faces(faces), sound="keep")
        case moves.Called(who, side, face):
            text = words.say(who, me, "[call|calls] {}: a {}.", side, face)
            return line(
                text, who, "keep", ((event.round, Draw(who.seat, event.roll, (event.top,))),)
            )
        case moves.HandEnded(who, hand):
            miss = "" if hand.score else f" {headline(hand)}."
            text = words.fill("{}{}", how_it_ended(event, me), miss)
            term: Term = "" if hand.score else "cooked" if hand.cooked else "no quali"
            return line(text, who, ENDING_SOUNDS.get(hand.score, ""), term=term)


@narrate.register
def _lows(event: LowsWent, me: SeatId | None) -> Fragment:
    throws = (
        format_html_join(", ", "{} {}", ((words.name(who, me), face) for who, face in throw))
        for throw in event.throws
    )
    rolls = format_html_join(". Again: ", "{}", zip(throws))
    shown = tuple(
        (event.round, Draw(who.seat, roll, (face,)))
        for roll, throw in enumerate(event.throws, start=DICE)
        for who, face in throw
    )
    starts = words.say(event.who, me, "[start|starts].")
    return line(words.fill("Lows goes: {}. {}", rolls, starts), None, "roll", shown, "lows goes")


def headline(hand: Hand) -> str:
    if hand.score == PERFECT:
        return hand.variant.perfect_hand
    return "Cooked" if hand.cooked else str(hand.score or "No quali")


def how_it_ended(event: moves.HandEnded, me: SeatId | None) -> SafeString:
    who, hand, to_beat = event.who, event.hand, event.to_beat
    if not hand.loose and (needed := missing(hand.kept, hand.variant)):
        return words.say(who, me, "never [find|finds] a {}.", " or a ".join(map(str, needed)))
    if hand.reach == NO_QUALI:
        return words.say(who, me, "can no longer qualify.")
    if hand.cooked:
        reaches = "can reach" if hand.loose else "[reach|reaches]"
        return words.say(who, me, reaches + " only {}, short of {}.", hand.reach, to_beat)
    against = ", a tie" if hand.score == to_beat else f", beating {to_beat}" if to_beat else ""
    return words.say(who, me, "[score|scores] <b>{}</b>{}.", hand.score, against)


@cue.register
def _hand_ended(event: moves.HandEnded, me: SeatId | None) -> Fragment | None:
    if event.who.bot and event.hand.score != PERFECT:
        return _brief_cue(event)  # A full cue would hide the next hand, which may begin at once.
    return _full_cue(event, words.reader(event.who, me))


def _brief_cue(event: moves.HandEnded) -> Fragment:
    """Short enough for one line on a phone. The log says why a hand missed."""
    miss = words.say(event.who, None, "is cooked." if event.hand.cooked else "has a no quali.")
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
        detail=words.say(event.who, me, "[roll|rolls] lowest, and [start|starts]."),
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
