"""A party's log lines and cues. A phone narrates only its own player's hand."""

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
                headline=hand.variant.perfect_hand,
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
                words.fill("The rules: {}.", ", ".join(wording.rules_in_words(options)).lower())
            )
        case messages.FinishSet(finish):
            if finish is None:
                return line("The host will start the party.")
            text = "The finale is at {}, and play ends a minute earlier."
            return line(words.fill(text, wording.time_of(finish)))
        case messages.FinishMissed():
            return line("The time has passed, so the host will start.")
        case messages.PauseSet(who, paused):
            return line_about(who, me, "[pause|pauses]." if paused else "[resume|resumes].")
        case messages.RoundOpened(number, last):
            text = "Round {} is the last, and counts double." if last else "Round {} begins."
            return line(words.fill(text, number), sound="roll")
        case messages.PlayedOut(who):
            return line(words.fill("The table finishes {} hand.", words.whose(who, me)), who)
        case messages.RoundClosed(last=True):
            return line("All hands are in.", sound="chips")
        case messages.RoundClosed(number, best, score):
            if best is None:
                return line(words.fill("Nobody qualified in round {}.", number))
            text = "[have|has] the best hand of round {}: <b>{}</b>."
            return line_about(best, me, text, number, score, sound="chips")
        case messages.Greeted(finish):
            return line(words.fill("{}!", wording.greeting(finish)), sound="fanfare")
        case messages.PlaceRevealed(place, people):
            return line(words.fill("{}.", wording.placed(people, place, me)), people[0], "chips")
        case messages.Abandoned():
            return line("The game ended before anyone scored.")
        case messages.PartyEnded():
            return line("The party is over, and the podium is up.", sound="win")
