"""The queue of reports, oldest first."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from moderation.admin.columns import isolated, moment
from moderation.admin.deeds import BanPlayer, Close, Dismiss, Remove, ResetName, Subject
from moderation.admin.pages import Page, record
from moderation.models import Ban, Report
from tables.models import Player, Table
from tables.rules.codes import spaced
from tables.rules.values import PlayerId


class Waiting(admin.SimpleListFilter):
    title = parameter_name = "show"
    template = "admin/moderation/filter.html"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("done", "Dealt with")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        yield from ({**default, "display": "Waiting"}, *others)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(outcome__isnull=not self.value())


class ReportAdmin(Page):
    list_display = ("player_name", "reason", "table", "sent")
    list_filter = (Waiting,)
    template = "admin/moderation/report.html"
    when_empty = "No reports."
    deeds = (Dismiss, ResetName, Remove, BanPlayer, Close)

    def get_ordering(self, request: HttpRequest) -> tuple[str]:
        return ("-id",) if request.GET.get("show") else ("id",)

    @admin.display(description="name")
    def player_name(self, report: Report) -> str:
        return isolated(report.name)

    def table(self, report: Report) -> str:
        return spaced(report.code)

    def sent(self, report: Report) -> str:
        return moment(report.created_at)

    def subject(self, row: Report) -> Subject:
        return Subject(PlayerId(row.player), row.name, row.code, report=row)

    def details(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        return record(request, player=row.player) | {
            "player": Player.objects.filter(id=row.player).first(),
            "reporter": Player.objects.filter(id=row.reporter).first(),
            "table": Table.objects.filter(code=row.code).only("id").first(),
            "ban": Ban.objects.in_force().filter(player=row.player).first(),
        }
