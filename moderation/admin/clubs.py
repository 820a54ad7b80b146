"""Clubs: found by name or by link, each with its members and its record."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from clubs import links
from clubs.models import Club, Night
from moderation.admin import search
from moderation.admin.action_forms import DeleteClub, RenameClub, Subject
from moderation.admin.columns import isolated, moment
from moderation.admin.pages import Page, record


class ClubAdmin(Page):
    list_display = ("club_name", "founded")
    search_fields = ("name",)
    search_help_text = "By part of its name, or by its link."
    template = "admin/moderation/club.html"
    when_empty = "No clubs."
    action_forms = (RenameClub, DeleteClub)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return Club.objects.not_deleted()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Club], search_term: str
    ) -> tuple[QuerySet[Club], bool]:
        if not search_term.strip():
            return queryset, False
        code = links.code_in(search_term) or ""
        return queryset.filter(Q(code=code) | search.containing(search_term, "name")), False

    @admin.display(description="name")
    def club_name(self, club: Club) -> str:
        return isolated(club.name)

    def founded(self, club: Club) -> str:
        return moment(club.created_at)

    def subject(self, row: Club) -> Subject:
        return Subject(club=row.id)

    def details(self, request: HttpRequest, row: Club) -> dict[str, Any]:
        return record(request, club=row.id) | {
            "members": row.people.members().select_related("player"),
            "nights": Night.objects.filter(season__club=row).count(),
        }
