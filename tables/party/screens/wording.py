"""A party's rules, progress and timetable in words."""

from collections.abc import Sequence

from django.template.defaultfilters import pluralize
from django.utils.safestring import SafeString

from tables.party.rules import timetable
from tables.party.rules.state import Finish, Interval, Lobby, Options, Party, Podium, Reveal
from tables.rules.seating.state import Stage, Who
from tables.rules.values import SeatId, Seconds
from tables.screens import words
from tables.screens.fragments import NOTHING, Fragment, fragment, printed
from tables.screens.invitation import Description

_PLACED = {
    1: ("[win|wins] the night", "{} share the night"),
    2: ("[come|comes] second", "{} share second place"),
    3: ("[come|comes] third", "{} share third place"),
}


def describe(party: Party) -> Description:
    terms = rules_in_words(party.options)
    if party.finish:
        terms = (*terms, f"Finale at {time_of(party.finish)}")
    stage = Stage.WAITING_ROOM if isinstance(party.phase, Lobby) else Stage.INTERVAL
    return Description(stage, title(party), terms, "Standings", "party-standings", "{} party")


def rules_in_words(options: Options) -> tuple[str, ...]:
    return (
        f"{options.rounds} rounds",
        f"{options.clock} seconds each",
        f"Qualifiers {options.variant}",
    )


def title(party: Party) -> str:
    match party.phase:
        case Lobby():
            return "Party"
        case Podium():
            return "Final standings"
        case Reveal():
            return "The finale"
        case Interval(last=True):
            return "All hands are in"
        case Interval():
            return f"After round {party.played} of {timetable.length(party)}"
    return f"Round {party.round_number} of {timetable.length(party)}"


def time_of(finish: Finish) -> str:
    return f"{finish.hour:02}:{finish.minute:02}" if finish.hour or finish.minute else "midnight"


def greeting(finish: Finish) -> str:
    return f"Happy New Year {finish.new_year}" if finish.new_year else f"It’s {time_of(finish)}"


def placed(people: Sequence[Who], place: int, me: SeatId | None) -> SafeString:
    """Who has that place on the podium."""
    alone, together = _PLACED[place]
    if people[1:]:
        return words.fill(together, words.names(people, me, "You"))
    return words.say(people[0], me, alone)


def time_until(at: Seconds) -> Fragment:
    return fragment("party/finish#time_until", until=printed(f"{at:.1f}"))


def countdown(party: Party) -> Fragment:
    """The countdown to the Finish, or nothing if there is no Finish or the party is late."""
    finish = timetable.finish_at(party)
    if not (party.finish and finish) or timetable.is_late(party):
        return NOTHING
    what = "Midnight" if time_of(party.finish) == "midnight" else "Finale"
    return fragment("party/finish#countdown", what=what, left=time_until(finish))


def warning(party: Party) -> Fragment:
    """A warning of what will happen when the timetable cannot be kept."""
    text = _warning(party, time_of(party.finish)) if party.finish else None
    return fragment("party/finish#warning", text=text) if text else NOTHING


def _warning(party: Party, time: str) -> SafeString | None:
    if timetable.is_late(party):
        return words.fill("Too late to finish at {}. The finale follows the last round.", time)
    if party.seating.paused:
        return words.fill("Rounds that no longer fit before {} will be left out.", time)
    if (rounds := timetable.length(party)) < party.options.rounds:
        text = "To finish at {}, the party is cut to {} round{}."
        return words.fill(text, time, rounds, pluralize(rounds))
    return None


def start(party: Party) -> SafeString:
    """What a lobby is waiting for."""
    if not party.has_enough_players:
        return words.fill("Waiting for {} players.", "two")
    if at := timetable.next_at(party):
        return words.fill("Starts by itself in {}", time_until(at).html)
    return words.fill(
        "Waiting for {} to start.", words.name(party.seating.who(party.seating.host), None)
    )
