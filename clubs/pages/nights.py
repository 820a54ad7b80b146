"""A club's coming nights: the founder's forms for them, and the calendar file."""

from datetime import date, datetime
from itertools import islice

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from clubs import calendar, founding
from clubs.models import Club
from clubs.pages.access import Visit, for_anyone, for_the_founder
from clubs.pages.forms import NightForm
from clubs.schedule import STAYS_ON_SHOW, Schedule
from tables.players.middleware import PlayerRequest
from tables.rules.values import Value
from tables.screens.invitation import origin_of

NIGHTS_LISTED = 8


class ComingNight(Value, frozen=True):
    day: date
    regular: datetime
    # None if it is skipped.
    at: datetime | None

    @classmethod
    def of(cls, schedule: Schedule, day: date) -> "ComingNight":
        if not (schedule.weeks and (regular := schedule.regular(day))):
            raise Http404
        return cls(day, regular, schedule.changes.get(day, regular))


def coming(schedule: Schedule) -> list[ComingNight]:
    """The next few nights of a series, and any other that has been moved to the future."""
    if not schedule.weeks:
        return []
    since = timezone.now() - STAYS_ON_SHOW
    days = {day for day, _ in islice(schedule.regular_nights(since), NIGHTS_LISTED)}
    days |= {day for day, at in schedule.changes.items() if at and at > since}
    return [ComingNight.of(schedule, day) for day in sorted(days)]


@require_POST
@for_the_founder
def next_night(visit: Visit) -> HttpResponse:
    if "clear" in visit.request.POST:
        founding.clear_nights(visit.me)
    else:
        founding.set_nights(visit.me, NightForm(visit.request.POST).read())
    return visit.go()


@require_http_methods(["GET", "HEAD", "POST"])
@for_the_founder
def one_night(visit: Visit, written: str) -> HttpResponse:
    try:
        form, day = visit.request.POST, date.fromisoformat(written)
    except ValueError:
        raise Http404 from None
    if not visit.is_post:
        return visit.render("one_night", night=ComingNight.of(visit.club.schedule, day))
    if "skip" in form:
        at = None
    elif "put_back" in form:
        at = visit.club.schedule.regular(day)
    else:
        at = NightForm(form).read().start
    founding.change_night(visit.me, day, at)
    return visit.go(reverse("club-settings", args=[visit.club.code]))


@require_safe
@for_anyone
def calendar_file(visit: Visit) -> HttpResponse:
    return _file(visit.request, visit.club, visit.club.code or "")


@require_safe
@never_cache
def own_calendar_file(request: PlayerRequest, link: str, person_id: int, key: str) -> HttpResponse:
    """It names the link that it was fetched by, so a leaked address reveals no new link."""
    club = calendar.club_opened_by(link, person_id, key)
    return _file(request, club, link) if club else calendar_file(request, link)


def _file(request: PlayerRequest, club: Club, code: str) -> HttpResponse:
    content = calendar.file(club, origin_of(request) + reverse("club", args=[code]))
    headers = {"Content-Disposition": 'attachment; filename="midnight-club.ics"'}
    return HttpResponse(content, content_type="text/calendar; charset=utf-8", headers=headers)
