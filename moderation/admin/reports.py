"""The queue of reports, oldest first."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from clubs.models import Club
from moderation.admin.action_forms import (
    ActionForm,
    BanPlayer,
    Close,
    DeleteClub,
    Dismiss,
    LiftBan,
    Remove,
    RenameClub,
    ResetName,
    Subject,
)
from moderation.admin.columns import isolated, moment
from moderation.admin.pages import Page, record
from moderation.models import Ban, Report
from tables.models import Player, Table
from tables.rules.codes import spaced
from tables.rules.values import PlayerId

_ON_A_PLAYER = (ResetName, Remove, LiftBan, BanPlayer, Close)
_ON_A_CLUB = (RenameClub, DeleteClub)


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
    action_forms = (Dismiss, *_ON_A_PLAYER, *_ON_A_CLUB)

    def get_ordering(self, request: HttpRequest) -> tuple[str]:
        return ("-id",) if request.GET.get("show") else ("id",)

    @admin.display(description="name")
    def player_name(self, report: Report) -> str:
        return isolated(report.name)

    def table(self, report: Report) -> str:
        return "A club" if report.club else spaced(report.code)

    def sent(self, report: Report) -> str:
        return moment(report.created_at)

    def forms_for(self, row: Report) -> tuple[type[ActionForm], ...]:
        return (Dismiss, *(_ON_A_CLUB if row.club else _ON_A_PLAYER))

    def subject(self, row: Report) -> Subject:
        if row.club:
            return Subject(report=row, club=row.club)
        name_now = Player.objects.filter(id=row.player).values_list("name", flat=True).first()
        return Subject(PlayerId(row.player), name_now or row.name, row.code, report=row)

    def details(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        earlier = record(request, club=row.club) if row.club else record(request, player=row.player)
        return earlier | {
            "reported_club": Club.objects.not_deleted().filter(id=row.club or 0).first(),
            "player": Player.objects.filter(id=row.player).first(),
            "reporter": Player.objects.filter(id=row.reporter).first(),
            "table": Table.objects.filter(code=row.code).only("id").first(),
            "ban": Ban.objects.in_force().filter(player=row.player).first(),
        }
