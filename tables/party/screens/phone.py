"""A party on a phone: its own hand, its place and the clock."""

from django.urls import reverse

from tables.party.rules.messages import Begin, SetFinish
from tables.party.rules.scores import LAST_ROUND_TIMES
from tables.party.rules.state import MOST_PLAYERS, Interval, Lobby, Party, Podium, Round
from tables.party.screens import hosting, leaderboard, podium, progress, wording
from tables.rules.game import View
from tables.rules.hand import Hand, missing
from tables.rules.hosting import Pause, PlayAgain
from tables.rules.seating.state import Seat
from tables.rules.values import SeatId
from tables.screens import controls, frame, hands, narration, seats, words
from tables.screens.fragments import LAYOUT, NOTHING, Fragment, Screen, fragment, joined, printed
from tables.screens.invitation import Address, invitation

# How many of those in the lobby a phone names. The host's list and the big screen have them all.
NAMED = 12
_LEAVING = "You give up your seat, but keep your points if you come back."


def screen(view: View[Party], address: Address) -> Screen:
    party, seating = view.state, view.state.seating
    title, subtitle = wording.title(party), words.table_name(address.code)
    match phase := party.phase:
        case Lobby():
            drawn = _lobby(view, address)
        case Podium():
            drawn = _podium(view, phase, address)
        case _:
            drawn = _game(party, phase, view.seat)
    if not isinstance(phase, Podium):
        subtitle = wording.countdown(party).html or subtitle
    drawn["bar"] = frame.bar(title, subtitle, warning=frame.cost_of_a_seat(view, _LEAVING))
    if seating.paused:
        host = words.say(seating.who(seating.host), view.me, "can resume.")
        resume = controls.main_button("Resume", Pause(False))
        drawn["banner"] = fragment("party/paused", advice=host)
        drawn["action"] = resume if view.hosting else controls.idle("Paused")
    return drawn | hosting.regions(party) if view.hosting else drawn


def spectate(view: View[Party]) -> Screen:
    """Before it begins, a visitor learns the game while they type their name."""
    party = view.state
    if isinstance(party.phase, Round | Interval):
        return _game(party, party.phase, None)
    return {
        LAYOUT: fragment("party/door"),
        "lesson": lesson(party),
        "players": _guests(party, None),
    }


def _guests(party: Party, me: SeatId | None) -> Fragment:
    """The reader, and those who came last."""
    latest = sorted(party.players, key=lambda seat: seat.id == me)[-NAMED:]
    guests = (
        fragment("party/guest", face=seats.face(it.who), name=seats.name(it.who), mine=it.id == me)
        for it in reversed(latest)
    )
    count = printed(len(party.players))
    return fragment("party/guests", guests=joined(guests), count=count, most=MOST_PLAYERS)


def _lobby(view: View[Party], address: Address) -> Screen:
    party = view.state
    drawn = {
        LAYOUT: fragment(
            "party/lobby",
            **invitation(address),
            hosting=view.hosting,
            big_screen=printed(reverse("tv", args=[address.code])),
            set_finish=SetFinish(),
        ),
        "lesson": lesson(party),
        "players": _guests(party, view.me),
        "warning": wording.warning(party),
        "action": controls.idle(words.fill("<span>{}</span>", wording.start(party))),
    }
    if not view.hosting:
        return drawn
    if not party.finish:
        begin = Begin() if party.has_enough_players else None
        drawn["action"] = controls.main_button("Start game", begin)
    return drawn | hosting.settings(party)


def lesson(party: Party) -> Fragment:
    """All that someone who has never played needs to know."""
    options = party.options
    first, second = options.variant.qualifiers
    example = Hand(options.variant, ((first, second, 6, 6, 5, 3),))
    return fragment(
        "party/lesson",
        first=first,
        second=second,
        tray=hands.tray(example, "ivory"),
        score=example.score,
        options=options,
    )


def _game(party: Party, phase: Round | Interval, me: Seat | None) -> Screen:
    seat = me.id if me else None
    hand = party.hand_of(seat)
    # The places are kept back once the last round is in, until the podium.
    counting_down = isinstance(phase, Interval) and phase.last
    place = party.places.get(seat) if seat and party.played and not counting_down else None
    score = party.scores.get(seat) if seat else None
    felt = "hand" if hand else "countdown" if counting_down else "board"
    drawn = {
        LAYOUT: fragment("party/play", felt=felt, seated=bool(me)),
        "pips": progress.pips(party),
        "place": fragment(
            "party/own_place",
            place=printed(wording.ordinal(place)) if place else "",
            of=printed(len(party.places)),
        ),
        "clock": progress.clock(party),
        "total": controls.text(printed(score.total if score else "–")),
        "progress": (
            progress.on_a_phone(party, phase)
            if isinstance(phase, Round)
            else _gain(party, seat, phase.last)
        ),
        "warning": wording.warning(party),
        "best": progress.best_hand(party, phase, "party/best"),
    }
    if felt == "board":
        drawn["players"] = leaderboard.board(party, seat)
    if me is None:
        return drawn
    drawn["react"] = frame.react(not party.has_hand_to_play(me.id))
    drawn["action"] = _nothing_to_play(party, phase, me)
    return drawn | _hand(party, phase, me, hand) if hand else drawn


def _hand(party: Party, phase: Round | Interval, me: Seat, hand: Hand) -> Screen:
    colour = me.who.colour
    drawn = {
        "tray": hands.tray(hand, colour, "live"),
        "prompt": controls.text(_prompt(hand, phase.last)),
    }
    if hand.over:
        return drawn | {"dice": fragment("party/outcome", headline=narration.headline(hand))}
    return drawn | {
        "dice": hands.dice(hand, colour, mine=True),
        "action": hands.action(hand, party.round_id, me.id),
    }


def _prompt(hand: Hand, last: bool) -> str:
    needed = " and a ".join(map(str, missing(hand.kept, hand.variant)))
    if hand.over and not hand.score:
        return words.fill("Without a {},<br> a hand scores <b>0</b>.", needed)
    if hand.over:
        text = (
            "Doubled, that is <b>{}</b> points." if last else "That adds <b>{}</b> to your total."
        )
        return words.fill(text, hand.score * (LAST_ROUND_TIMES if last else 1))
    if not hand.step:
        lead = "The last round counts double." if last else "Everyone rolls at once."
        return words.fill("<b>{}</b> You need a {}.", lead, needed)
    if hand.loose == 1:
        return hands.instruction(hand)
    if not hand.reach:
        return "This hand can no longer qualify. Keep the rest."
    if needed:
        return words.fill("Tap the dice to keep.<br> <b>You need a {}.</b>", needed)
    return words.fill("<b>You qualify.</b> Keep high dice: you can reach {}.", hand.reach)


def _gain(party: Party, seat: SeatId | None, doubled: bool) -> Fragment:
    score = party.scores.get(seat) if seat else None
    if score is None or not (score.hands and (score.missed or score.hands[-1] is not None)):
        return NOTHING
    text = words.fill("You scored <b>{}</b> this round.", score.gained)
    if score.hands[-1] is None:
        text = words.fill("You did not roll, and scored <b>{}</b>.", 0)
    elif doubled and score.gained:
        text = words.fill("Your {} counts double: <b>{}</b> points.", score.hands[-1], score.gained)
    return fragment("party/gain", text=text)


def _nothing_to_play(party: Party, phase: Round | Interval, me: Seat) -> Fragment:
    if isinstance(phase, Interval) and phase.last:
        return controls.idle("Here comes the podium")
    if me.sitting_out:
        return controls.COME_BACK
    if isinstance(phase, Interval):
        return controls.idle(f"Round {party.played + 1} is next")
    if me.id == party.runner or me.id in phase.hands:
        return controls.idle("Waiting for the others")
    return controls.idle("You play in the next game" if phase.last else "You play from next round")


def _podium(view: View[Party], phase: Podium, address: Address) -> Screen:
    party, standings = view.state, phase.standings
    again = controls.main_button("Play again", PlayAgain())
    return {
        LAYOUT: fragment(
            "party/podium",
            standings=printed(reverse("party-standings", args=[address.code])),
            csv=printed(reverse("party-csv", args=[address.code, party.round_id])),
            count=printed(len(standings.scores)),
        ),
        "result": podium.headline(party, phase, view.me),
        "players": podium.places(standings, party.seating, view.me, leaderboard.ROWS),
        "highlights": podium.highlights(standings, party.seating, party.options.variant),
        "action": again if view.hosting else controls.idle("The host can start another"),
    }
