"""The Clubs tab, and a club's own page as a visitor and as a member sees it."""

import zlib

from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from clubs import calendar, founding, membership, tonight
from clubs.models import MEMBERS
from clubs.pages import access, seasons
from clubs.pages.access import Visit, for_anyone, for_members
from clubs.season import skill
from coach.puzzles import days
from tables.friends.screens.settings import in_words, lesson
from tables.language.current import gettext as _
from tables.players import profiles
from tables.players.middleware import PlayerRequest
from tables.rules.seating.state import Who
from tables.rules.values import Refused, Value
from tables.screens import release
from tables.screens.invitation import origin_of
from tables.storage import codec
from tables.views import name_field


class OpenTable(Value, frozen=True):
    code: str
    people: tuple[Who, ...] = ()
    mine: bool = False


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def clubs(request: PlayerRequest) -> HttpResponse:
    player, form = request.player, request.POST
    if request.method == "POST":
        name = _name_from(request)
        try:
            club = founding.found(player, name, form.get("club", ""), form.get("token", ""))
        except Refused as refusal:
            return access.refuse(request, refusal, _("That cannot be done"), 409)
        return access.go(request, club.get_absolute_url())
    members = Count("club__people", filter=Q(club__people__role__in=MEMBERS))
    roles = membership.roles_of(player).select_related("club").annotate(members=members)
    now, roles = timezone.now(), roles.order_by("since", "id")
    context = name_field(request.profile) | {
        "roles": [(role, role.club.schedule.next_night(now)) for role in roles],
        "playing": set(tonight.playing(player)),
    }
    return render(request, "clubs/list.html", context)


@require_safe
@for_anyone
def club(visit: Visit) -> HttpResponse:
    """An open page polls this view with a checksum, `seen`, and gets 204 if nothing has changed."""
    request, club, person = visit.request, visit.club, visit.person
    # A page that was drawn for another role, link or release has to be replaced whole.
    kind = f"{person.role if person else 'guest'}-{club.code}-{release.current()}"
    if request.GET.get("kind", kind) != kind and request.htmx:
        return HttpResponseClientRefresh()
    if request.path != club.get_absolute_url():
        return redirect(club)
    table = _open_table(visit) if visit.is_member else None
    next_night = club.schedule.next_night(timezone.now())
    today = days.today(request.COOKIES)
    members_skill = skill.of(club, today, is_playing=bool(table)) if visit.is_member else None
    seen = f"{zlib.crc32(repr((club.revision, table, next_night, members_skill)).encode()):x}"
    if request.GET.get("seen") == seen and request.htmx:
        return HttpResponse(status=204)
    context: dict[str, object] = {
        "kind": kind,
        "seen": seen,
        "next_night": next_night,
        "feed": origin_of(request) + calendar.address(club, person),
        "is_open": bool(table if visit.is_member else tonight.open_table(club)),
    }
    if members_skill is None:
        asks = membership.must_ask(club, person)
        context |= name_field(visit.request.profile)
        return visit.render("visitor", **context, must_ask=asks, lesson=lesson(club.options))
    return visit.render(
        "club",
        **context,
        **seasons.overview(visit, club.season, members_skill),
        table=table,
        terms=in_words(club.options),
    )


@require_POST
@for_anyone
def join(visit: Visit) -> HttpResponse:
    membership.join(visit.club.id, visit.player, _name_from(visit.request))
    return visit.go()


@require_POST
@for_members
def table(visit: Visit) -> HttpResponse:
    code = tonight.sit_down(visit.me, party="party" in visit.request.POST)
    return visit.go(reverse("table", args=[code]))


def _name_from(request: PlayerRequest) -> str:
    if "name" not in request.POST:
        return request.profile.name
    return profiles.name_from(request.POST, request.profile)


def _open_table(visit: Visit) -> OpenTable | None:
    row = tonight.open_table(visit.club)
    if row is None:
        return None
    try:
        seating = codec.state_of(row).seating
    except ValueError:
        return OpenTable(row.code)  # The season can still be shown.
    mine = seating.owned_by(visit.player) in seating.order
    return OpenTable(row.code, tuple(seat.who for seat in seating.seats), mine)
