"""The pot game's and the race's own events, in words."""

from tables.rules.friends import events
from tables.rules.values import SeatId
from tables.screens import words
from tables.screens.fragments import Fragment, fragment
from tables.screens.friends.settings import in_words
from tables.screens.narration import cue, line, line_about, narrate

PROPOSAL_ENDINGS: dict[events.Outcome, str] = {
    "agreed": "The ante is now {}.",
    "refused": "An ante of {} was refused.",
    "withdrawn": "The proposal for an ante of {} was withdrawn.",
    "lapsed": "The proposal for an ante of {} has lapsed.",
}


@narrate.register
def _friends(event: events.OWN_EVENTS, me: SeatId | None) -> Fragment | None:
    match event:
        case events.OptionsSet(options):
            return line(f"The host sets the table: {', '.join(in_words(options)).lower()}.")
        case events.RoundBegan(number, ante, pot):
            text = "<b>Round {}.</b> Everyone antes {}. The pot is <b>{}</b>."
            return line(words.fill(text, number, ante, pot), sound="chips")
        case events.RaceRoundBegan(number, between):
            tied = between and words.fill("{} tied, and play on.", words.names(between, me, "You"))
            return line(words.fill("<b>Round {}.</b> {}", number, tied or ""))
        case events.AwayClockSet(minutes):
            return line(f"The host sets the away clock to {minutes} min.")
        case events.Paused(who, paused):
            return line_about(
                who, me, "[pause|pauses] the game." if paused else "[resume|resumes]."
            )
        case events.TurnBegan(who):
            return line(words.fill("<b>{} turn.</b>", words.whose(who, me, "Your")), who)
        case events.TimedOut(who):
            return line_about(who, me, "[run|runs] out of time, and [lose|loses] the hand.")
        case events.PotWon(who, pot):
            text = words.say(who, me, "[take|takes] the pot of <b>{}</b>.", pot)
            return line(text, who, "win" if me in (who.seat, None) else "chips")
        case events.Pushed(tied_on, carried):
            why = f"a tie on {tied_on}" if tied_on else "nobody scored"
            stays = f" The pot keeps {carried} from those who left." if carried else ""
            return line(words.fill("<b>Push:</b> {}. Antes go back.{}", why, stays), sound="chips")
        case events.Proposed(who, ante):
            return line_about(who, me, "[propose|proposes] an ante of {}.", ante)
        case events.ProposalEnded(ante, how):
            return line(PROPOSAL_ENDINGS[how].format(ante))
        case events.AntesReturned(chips):
            return line(f"The {chips} left in the pot goes back to those who put it in.")
        case events.GameEnded(standings):
            won = [place.who for place in standings.places if place.who.seat in standings.winners]
            best = won and words.fill("First place: {}.", words.names(won, me))
            return line(
                words.fill("<b>The game is over.</b> {}", best or "All square."), sound="win"
            )
    return None


@cue.register
def _timed_out(event: events.TimedOut, me: SeatId | None) -> Fragment:
    return fragment("tables/notice", text=words.say(event.who, me, "ran out of time."))


@cue.register
def _proposal_ended(event: events.ProposalEnded, me: SeatId | None) -> Fragment:
    return fragment("tables/notice", text=PROPOSAL_ENDINGS[event.how].format(event.ante))
