"""A party's rules, progress and timetable in words."""

import datetime
from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext_noop

from tables.language import formats
from tables.language.current import gettext as _
from tables.language.current import ngettext, pgettext
from tables.party.rules import timetable
from tables.party.rules.state import Finish, Interval, Lobby, Options, Party, Podium, Reveal
from tables.rules.seating.state import Stage, Who
from tables.rules.values import SeatId, Seconds
from tables.screens import terms, words
from tables.screens.fragments import NOTHING, Fragment, fragment, printed
from tables.screens.invitation import Description


def describe(party: Party) -> Description:
    stakes = rules_in_words(party.options)
    if party.finish:
        stakes = (*stakes, _("Finale at {time}").format(time=time_of(party.finish)))
    stage = Stage.WAITING_ROOM if isinstance(party.phase, Lobby) else Stage.INTERVAL
    return Description(
        stage,
        title(party),
        stakes,
        _("Standings"),
        "party-standings",
        gettext_noop("{name}’s party"),
    )


def rules_in_words(options: Options) -> tuple[str, ...]:
    return (
        terms.rounds(options.rounds),
        terms.seconds_each(options.clock),
        terms.qualifiers(options.variant),
    )


def title(party: Party) -> str:
    match party.phase:
        case Lobby():
            return _("Party")
        case Podium():
            return _("Final standings")
        case Reveal():
            return _("The finale")
        case Interval(last=True):
            return _("All hands are in")
        case Interval():
            return _("After round {number} of {length}").format(
                number=party.played, length=timetable.length(party)
            )
    return _("Round {number} of {length}").format(
        number=party.round_number, length=timetable.length(party)
    )


def time_of(finish: Finish) -> str:
    if is_midnight(finish):
        # Translators: It stands for a {time}, as in "Finale at {time}". Digits will do.
        return pgettext("time of day", "midnight")
    return formats.time_of_day(datetime.time(finish.hour, finish.minute))


def greeting(finish: Finish) -> str:
    if finish.new_year:
        return _("Happy New Year {year}").format(year=finish.new_year)
    return (
        _("It’s midnight") if is_midnight(finish) else _("It’s {time}").format(time=time_of(finish))
    )


def placed(people: Sequence[Who], place: int, me: SeatId | None) -> SafeString:
    """Who has that place on the podium."""
    yours, theirs, shared = {
        1: (
            _("<b>You</b> win the night"),
            _("{name} wins the night"),
            _("{names} share the night"),
        ),
        2: (_("<b>You</b> come second"), _("{name} comes second"), _("{names} share second place")),
        3: (_("<b>You</b> come third"), _("{name} comes third"), _("{names} share third place")),
    }[place]
    if people[1:]:
        return words.fill(shared, names=words.names(people, me))
    return words.say(people[0], me, yours, theirs)


def time_until(at: Seconds) -> Fragment:
    return fragment("party/finish#time_until", until=printed(f"{at:.1f}"))


def countdown(party: Party) -> Fragment:
    """The countdown to the Finish, or nothing if there is no Finish or the party is late."""
    finish = timetable.finish_at(party)
    if not (party.finish and finish) or timetable.is_late(party):
        return NOTHING
    return fragment(
        "party/finish#countdown", midnight=is_midnight(party.finish), left=time_until(finish)
    )


def warning(party: Party) -> Fragment:
    """A warning of what will happen when the timetable cannot be kept."""
    text = _warning(party, time_of(party.finish)) if party.finish else None
    return fragment("party/finish#warning", text=text) if text else NOTHING


def _warning(party: Party, time: str) -> SafeString | None:
    if timetable.is_late(party):
        return words.fill(
            _("Too late to finish at {time}. The finale follows the last round."), time=time
        )
    if party.seating.paused:
        return words.fill(_("Rounds that no longer fit before {time} will be left out."), time=time)
    if (rounds := timetable.length(party)) < party.options.rounds:
        text = ngettext(
            "To finish at {time}, the party is cut to {count} round.",
            "To finish at {time}, the party is cut to {count} rounds.",
            rounds,
        )
        return words.fill(text, time=time, count=rounds)
    return None


def start(party: Party) -> SafeString:
    """What a lobby is waiting for."""
    if not party.has_enough_players:
        return words.fill(_("Waiting for two players."))
    if at := timetable.next_at(party):
        # Translators: {time} is a length of time.
        return words.fill(_("Starts by itself in {time}"), time=time_until(at).html)
    return words.fill(
        _("Waiting for {name} to start."), name=words.name(party.seating.who(party.seating.host))
    )


def is_midnight(finish: Finish) -> bool:
    return not (finish.hour or finish.minute)


def cheer(finish: Finish) -> str:
    return pgettext("adds an exclamation mark", "{sentence}!").format(sentence=greeting(finish))


def counting_down(finish: Finish) -> str:
    if finish.new_year:
        return _("Counting down to {year}").format(year=finish.new_year)
    return _("Counting down to {time}").format(time=time_of(finish))
