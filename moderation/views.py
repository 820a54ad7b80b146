"""What players see of moderation: the report form, a ban's notice and the site's."""

from typing import Any

import msgspec
from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from clubs.pages.access import Visit, for_anyone
from moderation import checks, reports
from moderation.models import Report
from tables.language.current import gettext as _
from tables.live import site_notice
from tables.models import Table
from tables.players.middleware import PlayerRequest, same_for_everyone
from tables.rules.seating.state import Who
from tables.rules.values import Refused
from tables.storage import codec
from tables.views import at_a_table

NOTE_LENGTH = 300


class ReportForm(forms.Form):
    seat = forms.TypedChoiceField(
        coerce=int,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], gettext_lazy("Choose who to report.")
        ),
    )
    reason = forms.ChoiceField(
        choices=Report.Reason.choices,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], gettext_lazy("Choose a reason.")
        ),
    )
    note = forms.CharField(
        required=False,
        max_length=NOTE_LENGTH,
        error_messages={
            "max_length": gettext_lazy("A note can be %(limit_value)d characters at most.")
        },
    )

    def __init__(self, people: list[Who], data: Any) -> None:
        super().__init__(data)
        seat: Any = self.fields["seat"]
        seat.choices = [(who.seat, who.label) for who in people]

    def read(self) -> dict[str, Any]:
        if not self.is_valid():
            raise Refused(str(next(iter(self.errors.values()))[0]))
        if self.cleaned_data["reason"] == Report.Reason.OTHER and not self.cleaned_data["note"]:
            raise Refused("Say in a few words what happened.")
        return self.cleaned_data


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@at_a_table
def report(request: PlayerRequest, code: str) -> HttpResponse:
    me, table = request.player, Table.objects.get(code=code)
    try:
        people = reports.reportable(codec.state_of(table).seating, me)
        if request.method == "POST":
            sent = reports.send(table, me, **ReportForm(people, request.POST).read())
            response = render(request, "moderation/reported.html", {"report": sent})
            response["HX-Retarget"] = "#report-form"
            return response
    except Refused as refusal:
        return render(request, "components/text.html", {"text": refusal})
    context = {
        "code": code,
        "people": people,
        "reasons": Report.Reason.choices,
        "length": NOTE_LENGTH,
    }
    return render(request, "moderation/report.html", context)


@require_POST
@for_anyone
def report_club(visit: Visit) -> HttpResponse:
    reports.send_on_club(visit.club, visit.player)
    return visit.done(_("Thank you. A moderator will look at it."))


@require_safe
@never_cache
def ban(request: PlayerRequest) -> HttpResponse:
    """A page requests this when its player loses their seat, to learn whether they were banned."""
    if reason := checks.why_banned(request.player):
        return render(request, "moderation/banned.html", {"reason": reason})
    return HttpResponse(status=204)


@same_for_everyone
@require_safe
@never_cache
def notice(request: HttpRequest) -> HttpResponse:
    """Polled by pages that have no socket."""
    return JsonResponse({"notice": msgspec.to_builtins(site_notice.current())})
