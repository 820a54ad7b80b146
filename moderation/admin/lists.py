"""The plain lists: bans in force, refused words, and the log."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from moderation.admin.action_forms import AllowWord, BanPlayer, LiftBan, RefuseWords, Subject
from moderation.admin.columns import isolated, moment
from moderation.admin.pages import Page, record
from moderation.models import Action, Ban, RefusedWord
from tables.models import Player
from tables.rules.values import PlayerId


class BanAdmin(Page):
    list_display = ("player_name", "term")
    search_fields = ("name",)
    template = "admin/moderation/ban.html"
    when_empty = "No bans."
    action_forms = (LiftBan, BanPlayer)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Ban]:
        return Ban.objects.in_force()

    @admin.display(description="name")
    def player_name(self, ban: Ban) -> str:
        return isolated(ban.name)

    def subject(self, row: Ban) -> Subject:
        return Subject(PlayerId(row.player), row.name)

    def details(self, request: HttpRequest, row: Ban) -> dict[str, Any]:
        player = Player.objects.filter(id=row.player).first()
        return record(request, player=row.player) | {"player": player}


class RefusedWordAdmin(Page):
    list_display = ("word",)
    ordering = ("word",)
    search_fields = ("word",)
    when_empty = "No words."
    action_forms = (AllowWord,)
    list_action_forms = (RefuseWords,)

    def subject(self, row: RefusedWord) -> Subject:
        return Subject(word=row.word)


class ActionAdmin(Page):
    list_display = ("what", "reason", "moderator", "when")
    list_display_links = None
    search_fields = ("what", "reason", "moderator")
    when_empty = "No actions."

    def when(self, action: Action) -> str:
        return moment(action.created_at)
