"""Players: found by name or by table, each with their tables and their record."""

from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest

from dealer.models import Wallet
from moderation.admin import search
from moderation.admin.columns import isolated, moment
from moderation.admin.deeds import AdjustWallet, BanPlayer, LiftBan, Remove, ResetName, Subject
from moderation.admin.pages import PAGE_LENGTH, RECORD_LENGTH, Page, record
from moderation.models import Ban
from tables.models import Player, Seat
from tables.rules.values import PlayerId


class PlayerAdmin(Page):
    list_display = ("player_name", "first_seen", "standing")
    ordering = ("-created_at",)
    search_fields = ("name",)
    search_help_text = "These sat down last. Find anyone by part of a name, or by a table’s code."
    template = "admin/moderation/player.html"
    when_empty = "No players."
    deeds = (ResetName, AdjustWallet, Remove, LiftBan, BanPlayer)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        bans = Ban.objects.in_force().filter(player=OuterRef("id"))
        return Player.objects.annotate(banned=Exists(bans))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        seats = Seat.objects.values("player")
        if not search_term.strip():
            return queryset.filter(id__in=seats.order_by("-id")[:PAGE_LENGTH]), False
        if (at_table := seats.filter(table__code=search.code_in(search_term) or "")).exists():
            return queryset.filter(id__in=at_table), False
        return queryset.filter(search.containing(search_term, "name")), False

    @admin.display(description="name")
    def player_name(self, player: Player) -> str:
        return isolated(player.name)

    def first_seen(self, player: Player) -> str:
        return moment(player.created_at)

    def standing(self, player: Any) -> str:
        return "Banned" if player.banned else ""

    def subject(self, row: Player) -> Subject:
        return Subject(PlayerId(row.id), row.name)

    def details(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        seats = row.seats.order_by("-id").values("table", "table__code", "present")
        return record(request, player=row.id) | {
            "seats": seats[:RECORD_LENGTH],
            "wallet": Wallet.objects.filter(player=row).first() or Wallet(),
            "ban": Ban.objects.in_force().filter(player=row.id).first(),
        }
