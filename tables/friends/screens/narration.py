"""The pot game's and the race's own events, in words."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext_noop

from tables.friends.rules import events
from tables.friends.rules.state import Standings
from tables.friends.screens.settings import in_words
from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.rules.seating.state import Who
from tables.rules.values import SeatId
from tables.screens import words
from tables.screens.fragments import Fragment, fragment
from tables.screens.narration import cue, line, line_about, narrate, news

PROPOSAL_ENDINGS: dict[events.Outcome, str] = {
    "agreed": gettext_noop("The ante is now {ante}."),
    "refused": gettext_noop("An ante of {ante} was refused."),
    "withdrawn": gettext_noop("The proposal for an ante of {ante} was withdrawn."),
    "lapsed": gettext_noop("The proposal for an ante of {ante} has lapsed."),
}


@narrate.register
def _friends(event: events.OWN_EVENTS, me: SeatId | None) -> Fragment | None:
    match event:
        case events.OptionsSet(options):
            return line(
                _("The host sets the table: {rules}.").format(
                    rules=formats.series(in_words(options))
                )
            )
        case events.RoundBegan(number, ante, pot):
            text = _("<b>Round {number}.</b> Everyone antes {ante}. The pot is <b>{pot}</b>.")
            return line(words.fill(text, number=number, ante=ante, pot=pot), sound="chips")
        case events.RaceRoundBegan(number, between) if between:
            text = _("<b>Round {number}.</b> {names} tied, and play on.")
            return line(words.fill(text, number=number, names=words.names(between, me)))
        case events.RaceRoundBegan(number):
            return line(words.fill(_("<b>Round {number}.</b>"), number=number))
        case events.AwayClockSet(minutes):
            return line(_("The host sets the away clock to {minutes} min.").format(minutes=minutes))
        case events.Paused(who, True):
            return line_about(
                who, me, _("<b>You</b> pause the game."), _("{name} pauses the game.")
            )
        case events.Paused(who):
            return line_about(who, me, _("<b>You</b> resume."), _("{name} resumes."))
        case events.TurnBegan(who):
            return line(whose_turn(who, me), who)
        case events.TimedOut(who):
            return line_about(
                who,
                me,
                _("<b>You</b> run out of time, and lose the hand."),
                _("{name} runs out of time, and loses the hand."),
            )
        case events.ScoreToBeatFell(0):
            return line(_("There is no score to beat now."))
        case events.ScoreToBeatFell(to_beat):
            return line(
                words.fill(_("The score to beat falls to <b>{to_beat}</b>."), to_beat=to_beat)
            )
        case events.PotWon(who, pot):
            text = words.say(
                who,
                me,
                _("<b>You</b> take the pot of <b>{pot}</b>."),
                _("{name} takes the pot of <b>{pot}</b>."),
                pot=pot,
            )
            return line(text, who, "win" if me in (who.seat, None) else "chips")
        case events.Pushed():
            return line(_push(event), sound="chips", term="push")
        case events.CarriedOver(tied_on, pot):
            text = _("<b>Carried over:</b> nobody scored. The pot of <b>{pot}</b> stays.")
            if tied_on:
                text = _("<b>Carried over:</b> a tie on {score}. The pot of <b>{pot}</b> stays.")
            return line(words.fill(text, score=tied_on, pot=pot), sound="chips")
        case events.RollOffBegan():
            return line(words.with_a_lead(_("Roll-off."), _why_roll_off(event, me)), sound="chips")
        case events.PotSplit(among, pot):
            text = words.fill(
                _("{names} split the pot of <b>{pot}</b>."), names=words.names(among, me), pot=pot
            )
            return line(text, sound="chips")
        case events.PaidDouble(who, ante):
            yours = _("A 24 pays double: each of the others pays <b>you</b> {ante} more.")
            theirs = _("A 24 pays double: each of the others pays {name} {ante} more.")
            return line_about(who, me, yours, theirs, "chips", ante=ante)
        case events.StarterPicked(who):
            return line_about(who, me, _("<b>You</b> start."), _("{name} starts."))
        case events.ScoreEntered(who, hand) if hand.score:
            return line_about(
                who,
                me,
                _("<b>You</b> score <b>{score}</b>."),
                _("{name} scores <b>{score}</b>."),
                score=hand.score,
                sound="keep",
            )
        case events.ScoreEntered(who, hand) if hand.cooked:
            return line_about(
                who, me, _("<b>You</b> are cooked."), _("{name} is cooked."), sound="miss"
            )
        case events.ScoreEntered(who):
            return line_about(
                who, me, _("<b>You</b> have a no quali."), _("{name} has a no quali."), sound="miss"
            )
        case events.Undone(who):
            text = (
                _("<b>Undone:</b> your last hand.")
                if who.seat == me
                else _("<b>Undone:</b> {name}’s last hand.")
            )
            return line(words.fill(text, name=words.plain_name(who)), who)
        case events.Proposed(who, ante):
            return line_about(
                who,
                me,
                _("<b>You</b> propose an ante of {ante}."),
                _("{name} proposes an ante of {ante}."),
                ante=ante,
            )
        case events.ProposalEnded(ante, how):
            return line(_(PROPOSAL_ENDINGS[how]).format(ante=ante))
        case events.LastRoundCalled(who):
            return line_about(
                who,
                me,
                _("<b>You</b> end the game after this round."),
                _("{name} ends the game after this round."),
            )
        case events.AntesReturned(chips):
            return line(
                _("The {chips} left in the pot goes back to those who put it in.").format(
                    chips=chips
                )
            )
        case events.GameEnded(standings):
            return line(
                words.with_a_lead(_("The game is over."), _outcome(standings, me)),
                sound="win",
            )
    return None


def _why_roll_off(event: events.RollOffBegan, me: SeatId | None) -> str:
    names = words.names(event.between, me)
    if event.tied_on:
        return words.fill(
            _("{names} tie on {score}, and play another hand."), names=names, score=event.tied_on
        )
    return words.fill(_("{names} have no score, and go again."), names=names)


cue.register(events.ScoreToBeatFell | events.Undone | events.LastRoundCalled, news)


@cue.register
def _roll_off_began(event: events.RollOffBegan, me: SeatId | None) -> Fragment:
    return fragment("friends/roll_off", why=_why_roll_off(event, me))


@cue.register
def _timed_out(event: events.TimedOut, me: SeatId | None) -> Fragment:
    return fragment(
        "tables/news#notice",
        text=words.say(
            event.who, me, _("<b>You</b> ran out of time."), _("{name} ran out of time.")
        ),
    )


@cue.register
def _proposal_ended(event: events.ProposalEnded, me: SeatId | None) -> Fragment:
    return fragment(
        "tables/news#notice", text=_(PROPOSAL_ENDINGS[event.how]).format(ante=event.ante)
    )


def whose_turn(who: Who, me: SeatId | None) -> SafeString:
    text = _("<b>Your turn.</b>") if who.seat == me else _("<b>{name}’s turn.</b>")
    return words.fill(text, name=words.plain_name(who))


def _push(event: events.Pushed) -> SafeString:
    text = _("<b>Push:</b> nobody scored. Antes go back.")
    if event.tied_on:
        text = _("<b>Push:</b> a tie on {score}. Antes go back.")
    if event.carried:
        text += " " + _("The pot keeps {chips} from those who left.")
    return words.fill(text, score=event.tied_on, chips=event.carried)


def _outcome(standings: Standings, me: SeatId | None) -> str:
    won = [place.who for place in standings.places if place.who.seat in standings.winners]
    if not won:
        return _("No winner.") if standings.places[0].total else _("All square.")
    # Translators: Said of a game that was cut short.
    text = _("Ahead: {names}.") if standings.cut_short else _("First place: {names}.")
    return words.fill(text, names=words.names(won, me, pgettext("within a list", "you")))
