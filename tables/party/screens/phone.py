"""A party on a phone: its own hand, its place and the clock."""

from django.urls import reverse

from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import pgettext
from tables.party.rules.messages import Begin, SetFinish
from tables.party.rules.scores import LAST_ROUND_TIMES
from tables.party.rules.state import Interval, Lobby, Party, Podium, Reveal, Round
from tables.party.screens import finale, guests, hosting, leaderboard, podium, progress, wording
from tables.rules.game import View
from tables.rules.hand import Hand, missing
from tables.rules.hosting import Pause, PlayAgain
from tables.rules.seating.state import Seat
from tables.rules.values import SeatId
from tables.screens import controls, frame, hands, lessons, narration, words
from tables.screens.fragments import LAYOUT, NOTHING, Fragment, Screen, fragment, printed
from tables.screens.invitation import Address, invitation


def screen(view: View[Party], address: Address) -> Screen:
    party, seating = view.state, view.state.seating
    title, subtitle = wording.title(party), words.table_name(address.code)
    if isinstance(party.phase, Lobby):
        drawn = _lobby(view, address)
    else:
        drawn = _after_lobby(party, party.phase, view.seat, address)
    if isinstance(party.phase, Lobby | Round | Interval) and not party.counting_down:
        subtitle = wording.countdown(party).html or subtitle
    loss = _("You give up your seat, but keep your points if you come back.")
    drawn["bar"] = frame.bar(title, subtitle, warning=frame.leave_warning(view, loss))
    if seating.paused:
        host = words.say(
            seating.who(seating.host), view.me, _("<b>You</b> can resume."), _("{name} can resume.")
        )
        resume = controls.main_button(_("Resume"), Pause(False))
        drawn["banner"] = fragment("party/play#paused", advice=host)
        drawn["action"] = resume if view.hosting else controls.idle(_("Paused"))
    return drawn | hosting.regions(party) if view.hosting else drawn


def spectate(view: View[Party], address: Address) -> Screen:
    """Before it begins, a visitor learns the game while they type their name."""
    party = view.state
    if not isinstance(party.phase, Lobby):
        return _after_lobby(party, party.phase, None, address)
    return {
        LAYOUT: fragment("party/door"),
        "lesson": lesson(party),
        "players": guests.who_is_here(party, None),
    }


def _after_lobby(
    party: Party, phase: Round | Interval | Reveal | Podium, me: Seat | None, address: Address
) -> Screen:
    match phase:
        case Interval(last=True):
            return finale.countdown(party, _gain(party, me.id if me else None, doubled=True))
        case Reveal(place=None):
            return finale.greeting(party)
        case Reveal() | Podium():
            return _podium(party, phase, me, address)
    return _game(party, phase, me)


def _lobby(view: View[Party], address: Address) -> Screen:
    party = view.state
    drawn = {
        LAYOUT: fragment(
            "party/lobby",
            **invitation(address),
            hosting=view.hosting,
            runs=not view.hosting and view.seat.id in party.runners,
            big_screen=printed(reverse("tv", args=[address.code])),
            set_finish=SetFinish(),
        ),
        "lesson": lesson(party),
        "players": guests.who_is_here(party, view.me),
        "welcome": guests.welcome(party),
        "warning": wording.warning(party),
        "action": controls.idle(words.fill("<span>{}</span>", wording.start(party))),
    }
    if view.hosting or view.seat.id in party.runners:
        drawn["playing"] = hosting.playing_switch(party, view.seat.id)
    if not view.hosting:
        return drawn
    if not party.finish:
        begin = Begin() if party.has_enough_players else None
        drawn["action"] = controls.main_button(_("Start game"), begin)
    return drawn | hosting.settings(party)


def lesson(party: Party) -> Fragment:
    options = party.options
    goal = _("{rounds} rounds of {seconds} seconds, all at once. The last counts double.").format(
        rounds=options.rounds, seconds=options.clock
    )
    return lessons.lesson(options.variant, goal)


def _game(party: Party, phase: Round | Interval, me: Seat | None) -> Screen:
    seat = me.id if me else None
    hand = party.hand_of(seat)
    totals = party.stakes.totals if party.stakes else {}
    score = party.scores.get(seat) if seat else None
    drawn = {
        LAYOUT: fragment("party/play", has_hand=bool(hand), in_play=party.in_play, seated=bool(me)),
        "pips": progress.pips(party),
        "place": _standing(party, seat),
        "clock": progress.clock(party),
        "total": controls.text(printed(totals.get(seat, score.total) if seat and score else "–")),
        "progress": (
            progress.on_a_phone(party, phase)
            if isinstance(phase, Round)
            else _gain(party, seat, doubled=False)
        ),
        "warning": wording.warning(party),
        "best": progress.ahead(party, phase, "party/play#best"),
    }
    if not hand:
        drawn["players"] = leaderboard.board(party, seat)
    if me is None:
        return drawn
    drawn["react"] = frame.react(not party.has_hand_to_play(me.id))
    drawn["action"] = _nothing_to_play(party, phase, me)
    return drawn | _hand(party, phase, me, hand) if hand else drawn


def _standing(party: Party, seat: SeatId | None) -> Fragment:
    """The reader's place or, in the last round, what they need to win."""
    stakes, label, note = party.stakes, _("Your place"), ""
    hand = party.hand_of(seat)
    if seat is None or seat not in party.places or not party.played:
        figure: object = "–"
    elif stakes is None:
        figure, note = (
            formats.ordinal(party.places[seat]),
            pgettext("after a place: 3rd of 12", "of {count}").format(count=len(party.places)),
        )
    elif stakes.secret:
        figure = "?"
    elif seat in stakes.leaders:
        figure = formats.ordinal(1)
    elif (need := stakes.needs.get(seat)) and hand and hand.reach >= need.score:
        label, figure, note = (
            _("You need"),
            need.score,
            pgettext("after “You need 20”", "to tie")
            if need.to_tie
            else pgettext("after “You need 20”", "to lead"),
        )
    else:
        label, figure = _("Behind by"), stakes.top - stakes.totals[seat]
    return fragment(
        "party/play#own_place", label=label, figure=printed(figure), note=note and printed(note)
    )


def _hand(party: Party, phase: Round | Interval, me: Seat, hand: Hand) -> Screen:
    colour = me.who.colour
    drawn = {
        "tray": hands.tray(hand, colour, "live"),
        "prompt": controls.text(_prompt(hand, phase.last)),
    }
    if hand.over:
        return drawn | {"dice": fragment("party/play#outcome", headline=narration.headline(hand))}
    return drawn | {
        "dice": hands.dice(hand, colour, mine=True),
        "action": hands.action(hand, party.round_id, me.id),
    }


def _prompt(hand: Hand, last: bool) -> str:
    if hand.over and not hand.score:
        needed = formats.listed(map(words.one_die, missing(hand.kept, hand.variant)))
        return words.fill(_("Without {dice},<br> a hand scores <b>0</b>."), dice=needed)
    if hand.over:
        text = (
            _("Doubled, that is <b>{points}</b> points.")
            if last
            else _("That adds <b>{points}</b> to your total.")
        )
        return words.fill(text, points=hand.score * (LAST_ROUND_TIMES if last else 1))
    if not hand.step:
        lead = _("The last round counts double.") if last else _("Everyone rolls at once.")
        return words.with_a_lead(lead, hands.instruction(hand))
    return lessons.what_the_dice_mean(hand)


def _gain(party: Party, seat: SeatId | None, doubled: bool) -> Fragment:
    score = party.scores.get(seat) if seat else None
    if score is None or not (score.hands and (score.missed or score.hands[-1] is not None)):
        return NOTHING
    text = words.fill(_("You scored <b>{points}</b> this round."), points=score.gained)
    if score.hands[-1] is None:
        text = words.fill(_("You did not roll, and scored <b>0</b>."))
    elif doubled and score.gained:
        text = words.fill(
            _("Your {score} counts double: <b>{points}</b> points."),
            score=score.hands[-1],
            points=score.gained,
        )
    return fragment("party/play#gain", text=text)


def _nothing_to_play(party: Party, phase: Round | Interval, me: Seat) -> Fragment:
    if me.sitting_out:
        return controls.back_button()
    if isinstance(phase, Interval):
        return controls.idle(_("Round {number} is next").format(number=party.played + 1))
    if me.id in party.runners or me.id in phase.hands:
        return controls.idle(_("Waiting for the others"))
    return controls.idle(
        _("You play in the next game") if phase.last else _("You play from next round")
    )


def _podium(party: Party, phase: Reveal | Podium, me: Seat | None, address: Address) -> Screen:
    drawn = {
        LAYOUT: fragment("party/podium", seated=bool(me)),
        **podium.ceremony(party, phase, me.id if me else None, leaderboard.ROWS),
        "afterwards": NOTHING,
        "share": NOTHING,
    }
    action = controls.idle(_("And the winner is…"))
    if isinstance(phase, Podium):
        drawn["afterwards"] = _afterwards(party, phase, me, address)
        drawn["share"] = controls.share(address.origin, podium.as_text(party, phase))
        action = controls.idle(_("The host can start another"))
        if me and party.seating.is_host(me.id):
            action = controls.main_button(_("Play again"), PlayAgain())
    return drawn | {"action": action} if me else drawn


def _afterwards(party: Party, phase: Podium, me: Seat | None, address: Address) -> Fragment:
    standings = phase.standings
    judged = podium.awaited(reverse("party-standouts", args=[address.code]))
    return fragment(
        "party/afterwards",
        highlights=podium.highlights(standings, party.seating, party.options.variant, judged),
        seated=bool(me),
        standings=printed(reverse("party-standings", args=[address.code])),
        xlsx=printed(reverse("party-xlsx", args=[address.code, party.round_id])),
        csv=printed(reverse("party-csv", args=[address.code, party.round_id])),
        count=printed(len(standings.scores)),
    )
