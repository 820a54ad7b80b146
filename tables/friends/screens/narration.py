"""The pot game's and the race's own events, in words."""

from tables.friends.rules import events
from tables.friends.screens.settings import in_words
from tables.rules.values import SeatId
from tables.screens import words
from tables.screens.fragments import Fragment, fragment
from tables.screens.narration import cue, line, line_about, narrate, news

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
        case events.ScoreToBeatFell(0):
            return line("There is no score to beat now.")
        case events.ScoreToBeatFell(to_beat):
            return line(words.fill("The score to beat falls to <b>{}</b>.", to_beat))
        case events.PotWon(who, pot):
            text = words.say(who, me, "[take|takes] the pot of <b>{}</b>.", pot)
            return line(text, who, "win" if me in (who.seat, None) else "chips")
        case events.Pushed(tied_on, carried):
            why = _why_no_winner(tied_on)
            stays = f" The pot keeps {carried} from those who left." if carried else ""
            text = words.fill("<b>Push:</b> {}. Antes go back.{}", why, stays)
            return line(text, sound="chips", term="push")
        case events.CarriedOver(tied_on, pot):
            text = "<b>Carried over:</b> {}. The pot of <b>{}</b> stays."
            return line(words.fill(text, _why_no_winner(tied_on), pot), sound="chips")
        case events.RollOffBegan():
            return line(words.fill("<b>Roll-off.</b> {}", _why_roll_off(event, me)), sound="chips")
        case events.PotSplit(among, pot):
            text = words.fill("{} split the pot of <b>{}</b>.", words.names(among, me, "You"), pot)
            return line(text, sound="chips")
        case events.PaidDouble(who, ante):
            text = "A 24 pays double: each of the others pays {} {} more."
            return line(words.fill(text, words.name(who, me), ante), who, "chips")
        case events.StarterPicked(who):
            return line_about(who, me, "[start|starts].")
        case events.ScoreEntered(who, hand) if hand.score:
            return line_about(who, me, "[score|scores] <b>{}</b>.", hand.score, sound="keep")
        case events.ScoreEntered(who, hand):
            how = "[are|is] cooked." if hand.cooked else "[have|has] a no quali."
            return line_about(who, me, how, sound="miss")
        case events.Undone(who):
            return line(words.fill("<b>Undone:</b> {} last hand.", words.whose(who, me)), who)
        case events.Proposed(who, ante):
            return line_about(who, me, "[propose|proposes] an ante of {}.", ante)
        case events.ProposalEnded(ante, how):
            return line(PROPOSAL_ENDINGS[how].format(ante))
        case events.LastRoundCalled(who):
            return line_about(who, me, "[end|ends] the game after this round.")
        case events.AntesReturned(chips):
            return line(f"The {chips} left in the pot goes back to those who put it in.")
        case events.GameEnded(standings):
            won = [place.who for place in standings.places if place.who.seat in standings.winners]
            title = "Ahead" if standings.cut_short else "First place"
            best = won and words.fill("{}: {}.", title, words.names(won, me))
            level = "No winner." if standings.places[0].total else "All square."
            return line(words.fill("<b>The game is over.</b> {}", best or level), sound="win")
    return None


def _why_no_winner(tied_on: int) -> str:
    return f"a tie on {tied_on}" if tied_on else "nobody scored"


def _why_roll_off(event: events.RollOffBegan, me: SeatId | None) -> str:
    tied = words.names(event.between, me, "You")
    if event.tied_on:
        return words.fill("{} tie on {}, and play another hand.", tied, event.tied_on)
    return words.fill("{} have no score, and go again.", tied)


cue.register(events.ScoreToBeatFell | events.Undone | events.LastRoundCalled, news)


@cue.register
def _roll_off_began(event: events.RollOffBegan, me: SeatId | None) -> Fragment:
    return fragment("friends/roll_off", why=_why_roll_off(event, me))


@cue.register
def _timed_out(event: events.TimedOut, me: SeatId | None) -> Fragment:
    return fragment("tables/news#notice", text=words.say(event.who, me, "ran out of time."))


@cue.register
def _proposal_ended(event: events.ProposalEnded, me: SeatId | None) -> Fragment:
    return fragment("tables/news#notice", text=PROPOSAL_ENDINGS[event.how].format(event.ante))
