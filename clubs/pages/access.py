"""Access control for a club's views, and helpers for responding to forms."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from clubs import links
from clubs.locking import FOUNDER_ONLY, MEMBERS_ONLY
from clubs.models import Club, Person
from tables.language.current import gettext as _
from tables.players.limits import LimitExceeded
from tables.players.middleware import PlayerRequest
from tables.rules.values import PlayerId, Refused
from tables.screens.invitation import origin_of

View = Callable[..., HttpResponse]

# For a view that asks for confirmation on GET and acts on POST.
asks_first = require_http_methods(["GET", "HEAD", "POST"])


@dataclass(frozen=True)
class Visit:
    request: PlayerRequest
    player: PlayerId
    club: Club
    # The code in the URL. For a member it may be one that was replaced.
    link: str
    person: Person | None

    @property
    def me(self) -> Person:
        """The visitor's Person. Use it only in views that are restricted to members."""
        assert self.person
        return self.person

    @property
    def is_member(self) -> bool:
        return bool(self.person and self.person.is_member)

    @property
    def is_post(self) -> bool:
        return self.request.method == "POST"

    @property
    def shareable_link(self) -> str:
        return origin_of(self.request) + self.club.get_absolute_url()

    def render(self, template: str, **context: Any) -> HttpResponse:
        me = self.person.id if self.person else None
        defaults = {"club": self.club, "person": self.person, "me": me, "link": self.shareable_link}
        return render(self.request, f"clubs/{template}.html", defaults | context)

    def done(self, words: str = "") -> HttpResponse:
        """Confirm a save. An htmx page is not reloaded, as other forms on it may be half filled."""
        return self.render("done", words=words or _("Saved.")) if self.request.htmx else self.go()

    def go(self, address: str = "") -> HttpResponse:
        return go(self.request, address or self.club.get_absolute_url())


def for_anyone(view: View) -> View:
    """Pass the view a Visit, and turn a Refused that it raises into an error response."""

    @never_cache
    @wraps(view)
    def guarded(request: PlayerRequest, link: str, **address: Any) -> HttpResponse:
        player, code = request.player, links.code_in(f"/c/{link}")
        try:
            club, person = links.follow(code, player)
        except LimitExceeded as refusal:
            return refuse(request, refusal, _("Not just now"), 429)
        except Refused as refusal:
            return refuse(request, refusal, _("No such club"), 404)
        try:
            return view(Visit(request, player, club, code or "", person), **address)
        except Refused as refusal:
            return refuse(request, refusal, _("That cannot be done"), 409, club)

    return guarded


def for_members(view: View) -> View:
    @wraps(view)
    def guarded(visit: Visit, **address: Any) -> HttpResponse:
        if not visit.is_member:
            return refuse(visit.request, _(MEMBERS_ONLY), _("Only for members"), 403, visit.club)
        return view(visit, **address)

    return for_anyone(guarded)


def for_the_founder(view: View) -> View:
    @wraps(view)
    def guarded(visit: Visit, **address: Any) -> HttpResponse:
        if not visit.me.is_founder:
            return refuse(
                visit.request, _(FOUNDER_ONLY), _("Only for the founder"), 403, visit.club
            )
        return view(visit, **address)

    return for_members(guarded)


def go(request: PlayerRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if request.htmx else redirect(address)


def refuse(
    request: PlayerRequest, why: Refused | str, title: str, status: int, club: Club | None = None
) -> HttpResponse:
    """Show the error beside the form (htmx POST), by a reload (htmx GET) or on its own page."""
    if not request.htmx:
        context = {"title": title, "text": why, "club": club}
        return render(request, "clubs/notice.html", context, status=status)
    if request.method == "POST":
        return render(request, "components/text.html", {"text": why})
    return HttpResponseClientRefresh()
