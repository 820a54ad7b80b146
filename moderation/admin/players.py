"""Players: found by name or by table, each with their tables and their record."""

from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest

from clubs import membership
from dealer.bank import is_adjustment
from dealer.models import Wallet
from moderation.admin import search
from moderation.admin.action_forms import (
    AdjustWallet,
    BanPlayer,
    LiftBan,
    Remove,
    ResetName,
    Subject,
)
from moderation.admin.columns import isolated, moment
from moderation.admin.pages import PAGE_LENGTH, RECORD_LENGTH, Page, record
from moderation.models import Ban
from tables.models import Player, Seat
from tables.players import devices, links, profiles
from tables.rules.values import PlayerId


class PlayerAdmin(Page):
    list_display = ("player_name", "first_seen", "standing")
    ordering = ("-created_at",)
    search_fields = ("name",)
    search_help_text = "These sat down last. Find anyone by part of a name, or by a table’s code."
    template = "admin/moderation/player.html"
    when_empty = "No players."
    action_forms = (ResetName, AdjustWallet, Remove, LiftBan, BanPlayer)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        bans = Ban.objects.in_force().filter(player=OuterRef("id"))
        return Player.objects.annotate(banned=Exists(bans))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        seats = _real_seats().values("player")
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
        seats = (
            _real_seats()
            .filter(player=row)
            .order_by("-id")
            .values("table", "table__code", "present")
        )
        return record(request, player=row.id) | {
            "seats": seats[:RECORD_LENGTH],
            "club_roles": membership.roles_of(PlayerId(row.id)).select_related("club"),
            "avatar": profiles.find(PlayerId(row.id)).avatar,
            "wallet": Wallet.objects.filter(player=row).first() or Wallet(),
            "devices": devices.of(PlayerId(row.id)),
            "key": links.key_of(PlayerId(row.id)),
            "ban": Ban.objects.in_force().filter(player=row.id).first(),
        }


def _real_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(~is_adjustment("table"))
