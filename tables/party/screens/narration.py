"""A party's log lines and cues. A phone narrates only its own player's hand."""

from django.utils.safestring import SafeString

from tables.language import formats
from tables.language.current import gettext as _
from tables.party.rules import messages
from tables.party.rules.state import Party, Reveal
from tables.party.screens import guests, wording
from tables.rules import moves
from tables.rules.hand import PERFECT
from tables.rules.seating import events
from tables.rules.values import Event, SeatId
from tables.screens import hands, narration, seats, words
from tables.screens.fragments import Fragment, fragment
from tables.screens.narration import line, line_about


def is_secret(party: Party, event: Event, me: SeatId | None) -> bool:
    """Hides other players' scores from when the winner is decided until the podium is shown."""
    if not isinstance(event, moves.HandEnded) or event.who.seat == me:
        return False
    if party.stakes:
        return party.stakes.secret
    return party.counting_down or isinstance(party.phase, Reveal)


def narrate(event: Event, me: SeatId | None) -> Fragment | None:
    if isinstance(event, moves.HandEnded) and me is None:
        sound: narration.Sound = "win" if event.hand.score == PERFECT else "keep"
        return line(narration.how_it_ended(event, me), event.who, sound)
    personal = moves.MOVE_EVENTS | messages.PlayedOut | events.SatOut | events.CameBack
    if isinstance(event, personal) and event.who.seat != me:
        return None
    if isinstance(event, events.SatDown) and me not in (None, event.who.seat):
        return narration.narrate(event, me) if guests.is_announced(event.who) else None
    return narration.narrate(event, me)


def cue(event: Event, me: SeatId | None) -> Fragment | None:
    match event:
        case moves.HandEnded(who, hand) if hand.score == PERFECT and me in (None, who.seat):
            return fragment(
                "party/play#perfect",
                headline=narration.headline(hand),
                face=seats.face(who),
                name=seats.name(who),
                tray=hands.tray(hand, who.colour),
            )
        case messages.FinishMissed() | messages.Abandoned():
            return narration.news(event, me)
        case events.Reacted() | events.BecameHost() | events.ClaimGranted():
            return narration.cue(event, me)
    return None


@narration.narrate.register
def _own(event: messages.OWN_EVENTS, me: SeatId | None) -> Fragment:
    match event:
        case messages.RulesSet(options):
            return line(
                words.fill(
                    _("The rules: {rules}."), rules=formats.series(wording.rules_in_words(options))
                )
            )
        case messages.FinishSet(finish):
            if finish is None:
                return line(_("The host will start the party."))
            text = _("The finale is at {time}, and play ends a minute earlier.")
            return line(words.fill(text, time=wording.time_of(finish)))
        case messages.FinishMissed():
            return line(_("The time has passed, so the host will start."))
        case messages.PauseSet(who, True):
            return line_about(who, me, _("<b>You</b> pause."), _("{name} pauses."))
        case messages.PauseSet(who):
            return line_about(who, me, _("<b>You</b> resume."), _("{name} resumes."))
        case messages.RoundOpened(number, last):
            text = (
                _("Round {number} is the last, and counts double.")
                if last
                else _("Round {number} begins.")
            )
            return line(words.fill(text, number=number), sound="roll")
        case messages.PlayedOut(who):
            text = (
                _("The table finishes your hand.")
                if who.seat == me
                else _("The table finishes {name}’s hand.")
            )
            return line(words.fill(text, name=words.plain_name(who)), who)
        case messages.RoundClosed(last=True):
            return line(_("All hands are in."), sound="chips")
        case messages.RoundClosed(number, best, score):
            if best is None:
                return line(words.fill(_("Nobody qualified in round {number}."), number=number))
            return line_about(
                best,
                me,
                _("<b>You</b> have the best hand of round {number}: <b>{score}</b>."),
                _("{name} has the best hand of round {number}: <b>{score}</b>."),
                number=number,
                score=score,
                sound="chips",
            )
        case messages.Greeted(finish):
            return line(wording.cheer(finish), sound="fanfare")
        case messages.PlaceRevealed(place, people):
            return line(
                SafeString(formats.full_stop(wording.placed(people, place, me))),
                people[0],
                "chips",
            )
        case messages.Abandoned():
            return line(_("The game ended before anyone scored."))
        case messages.PartyEnded():
            return line(_("The party is over, and the podium is up."), sound="win")
