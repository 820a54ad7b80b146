"""A club's nights as an iCalendar file, and the addresses at which calendar apps fetch it."""

from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from icalendar import Alarm, Calendar, Event, Timezone

from clubs.models import Club, Person
from tables.language import choosing, formats
from tables.language.current import ENGLISH, current_language
from tables.language.current import gettext as _

NIGHT_LASTS = timedelta(hours=2)
REMINDER = timedelta(minutes=30)
REFRESH_EVERY = timedelta(hours=1)
# For how many years the file lists the changes of the clocks.
_ZONE_YEARS = 20


def address(club: Club, me: Person | None) -> str:
    """A calendar app has no cookie, so the address proves membership and names a language."""
    language = current_language()
    query = {} if language == ENGLISH else {choosing.PARAMETER: language}
    if me and me.is_member:
        return reverse("club-own-calendar", args=[club.code, me.id, _key(club, me.id)], query=query)
    return reverse("club-calendar", args=[club.code], query=query)


def club_opened_by(code: str, person_id: int, key: str) -> Club | None:
    """The club of a member's address, under any link that it has had, while they are a member."""
    member = Person.objects.members().select_related("club").filter(id=person_id).first()
    if member is None or code not in (member.club.code, *member.club.former_codes):
        return None
    return member.club if constant_time_compare(key, _key(member.club, person_id)) else None


def file(club: Club, link: str) -> bytes:
    """One entry with a lasting UID, so that a later file replaces what an earlier one added."""
    schedule, calendar = club.schedule, Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Midnight//Clubs//EN")
    calendar.add("x-wr-calname", club.name)
    calendar.add("refresh-interval", REFRESH_EVERY, {"value": "DURATION"})
    # A fixed offset has no name that calendars know, and repeats just as well in UTC.
    zone = schedule.tzinfo if isinstance(schedule.tzinfo, ZoneInfo) else UTC
    calendar.add_component(_zone(str(zone), (schedule.first or club.created_at).year))
    if schedule.first:
        for event in _events(club, link, schedule.first, zone):
            calendar.add_component(event)
    return bytes(calendar.to_ical())


def _events(club: Club, link: str, first: datetime, zone: tzinfo) -> list[Event]:
    """The series, and an event for each night that has been moved."""
    schedule = club.schedule

    def regular(day: date) -> datetime:
        return datetime.combine(day, first.time(), schedule.tzinfo).astimezone(zone)

    events = [series := _event(club, link, regular(first.date()))]
    if schedule.weeks:
        series.add("rrule", {"freq": "weekly", "interval": schedule.weeks})
    for day, moved_to in sorted(schedule.changes.items()):
        if moved_to is None:
            series.add("exdate", regular(day))
        else:
            events.append(moved := _event(club, link, moved_to))
            moved.add("recurrence-id", regular(day))
    return events


def _event(club: Club, link: str, start: datetime) -> Event:
    event, alarm = Event(), Alarm()
    title = _("Dice with {club}").format(club=formats.isolated(club.name))
    event.add("uid", f"{_key(club, 'calendar')}@midnight")
    event.add("sequence", club.schedule.sequence)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start)
    event.add("duration", NIGHT_LASTS)
    event.add("summary", title)
    event.add("url", link)
    # Some calendars do not show the URL.
    event.add("description", _("Play Midnight with the club: {link}").format(link=link))
    alarm.add("action", "DISPLAY")
    alarm.add("description", title)
    alarm.add("trigger", -REMINDER)
    event.add_component(alarm)
    return event


@lru_cache(maxsize=256)
def _zone(name: str, year: int) -> Timezone:
    years = date(year - 1, 1, 1), date(year + _ZONE_YEARS, 1, 1)
    return Timezone.from_tzinfo(ZoneInfo(name), name, *years)


def _key(club: Club, subject: object) -> str:
    """Keyed by the club's own token, so that it survives a restore on another machine."""
    return salted_hmac("calendar", str(subject), club.token, algorithm="sha256").hexdigest()[:24]
