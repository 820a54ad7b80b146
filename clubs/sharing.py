"""What a member sends to the group chat. The club's link is added after it."""

from datetime import tzinfo

from babel.dates import get_timezone_name
from django.utils import timezone

from clubs.models import Club, Season
from clubs.season.nights import Night
from clubs.season.tally import Tally
from tables.language import formats, naming
from tables.language.current import gettext as _
from tables.screens import words

# How many people a line names.
_MOST_NAMES = 3


def text(club: Club, season: Season, tally: Tally, night: Night | None, zone: tzinfo) -> str:
    """The night's result, the top of the season, and the next night on the sender's clock."""
    lines = [_("{club}, on Midnight").format(club=formats.isolated(club.name))]
    if night:
        day = formats.day(night.at.astimezone(zone), "MMMEd")
        lines.append(f"{day}: {_leaders(Tally([night], tally.faces))}")
    if tally.nights:
        line = _("Season {number}: {leaders}")
        lines.append(line.format(number=season.number, leaders=_leaders(tally)))
    if when := club.schedule.night_after(timezone.now()):
        when = when.astimezone(zone)
        lines.append(
            _("Next night: {day} at {time} ({zone})").format(
                day=formats.day(when, "MMMEd"),
                time=formats.time_of_day(when),
                zone=get_timezone_name(when, locale=formats.locale()),
            )
        )
    return "\n".join(lines)


def _leaders(tally: Tally) -> str:
    def figure(net: int, wins: int) -> str:
        return formats.signed(net) if tally.for_chips else f"🏆{wins}"

    return " · ".join(
        f"{words.medal(line.place)} {naming.label(line.face.who)} {figure(line.net, line.wins)}"
        for line in tally.lines[:_MOST_NAMES]
        if line.place
    )
