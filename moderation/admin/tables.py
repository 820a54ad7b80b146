"""Tables: who is at each, and its events and ledger in words. Never its secret or its snapshot."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst

from dealer.bank import is_adjustment
from moderation import history
from moderation.admin import search
from moderation.admin.action_forms import Close, Remove, Subject, Unlist
from moderation.admin.columns import isolated, moment
from moderation.admin.pages import PAGE_LENGTH, Page, page_number, record
from tables.models import Player, Seat, Table
from tables.rules.codes import spaced
from tables.rules.seating.state import Seating
from tables.rules.values import SeatId


class TableAdmin(Page):
    list_display = ("table", "kind", "players", "standing", "opened")
    search_fields = ("code",)
    search_help_text = "By its code or its link, or by part of a player’s name."
    template = "admin/moderation/table.html"
    when_empty = "No tables."
    action_forms = (Unlist, Remove, Close)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.filter(~is_adjustment()).defer("secret")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        if not search_term.strip():
            return queryset, False
        if (by_code := queryset.filter(code=search.code_in(search_term) or "")).exists():
            return by_code, False
        named = Player.objects.filter(search.containing(search_term, "name"))
        return queryset.filter(id__in=Seat.objects.filter(player__in=named).values("table")), False

    def table(self, table: Table) -> str:
        return spaced(table.code)

    @admin.display(description="game")
    def kind(self, table: Table) -> str:
        return capfirst(table.game.replace("_", " "))

    def players(self, table: Table) -> str:
        seating = history.seating_of(table)
        return isolated(*(seat.who.label for seat in seating.seats)) if seating else ""

    def standing(self, table: Table) -> str:
        match history.seating_of(table):
            case None:
                return "Unreadable"
            case Seating(closed=True):
                return "Closed"
            case Seating(unlisted=True):
                return "Unlisted"
        return "Public" if table.listed else "Private"

    def opened(self, table: Table) -> str:
        return moment(table.created_at)

    def subject(self, row: Table) -> Subject:
        return Subject(code=row.code)

    def details(self, request: HttpRequest, row: Table) -> dict[str, Any]:
        page, ledger = page_number(request), request.GET.get("show") == "ledger"
        lines = history.lines(row, PAGE_LENGTH + 1, (page - 1) * PAGE_LENGTH, only_chips=ledger)
        return record(request, code=row.code) | {
            "title": f"Table {spaced(row.code)}",
            "kind": self.kind(row),
            "standing": self.standing(row),
            "people": _people(row),
            "ledger": ledger,
            "lines": lines[:PAGE_LENGTH],
            "page": page,
            "last": page + (len(lines) > PAGE_LENGTH),
        }


def _people(table: Table) -> list[tuple[str, str | None, str]]:
    """Returns each seat's label, its player's id if still stored, and its status."""
    if (seating := history.seating_of(table)) is None:
        return []
    stored = dict(table.seats.values_list("number", "player"))
    return [(seating.who(s).label, stored.get(s), _place(seating, s)) for s in seating.owners]


def _place(seating: Seating, seat: SeatId) -> str:
    if seat in seating.absent:
        return seating.absent[seat].why
    if seating.request(seat):
        return "asking to join"
    return "host" if seat == seating.host else "seated"
