"""The base admin page. Its lists avoid full counts, and rows change only through action forms."""

from typing import Any, ClassVar

from django.contrib import admin, messages
from django.contrib.admin.views.main import PAGE_VAR
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, re_path, reverse

from moderation.actions import AuditContext
from moderation.admin import search
from moderation.admin.action_forms import ActionForm, Subject
from moderation.models import Action, Report
from tables.rules.values import Refused

PAGE_LENGTH = 50
LAST_PAGE = 10_000
RECORD_LENGTH = 20


def page_number(request: HttpRequest) -> int:
    typed = request.GET.get(PAGE_VAR, "")
    return min(int(typed), LAST_PAGE) or 1 if typed.isdecimal() and len(typed) < 10 else 1


def record(request: HttpRequest, **about: str | int) -> dict[str, Any]:
    """The latest reports and actions about a player, table or club, for those who may see them."""
    return {
        name: model.objects.filter(**about).order_by("-id")[:RECORD_LENGTH]
        for name, model in (("reports", Report), ("actions", Action))
        if request.user.has_perm(f"moderation.view_{model._meta.model_name}")
    }


class Page(admin.ModelAdmin):  # type: ignore[type-arg]
    # `action_forms` appear on a row's page, and `list_action_forms` above the list.
    action_forms: ClassVar[tuple[type[ActionForm], ...]] = ()
    list_action_forms: ClassVar[tuple[type[ActionForm], ...]] = ()
    template = "admin/moderation/page.html"
    when_empty = "Nothing here."

    change_list_template = "admin/moderation/list.html"
    actions = None
    ordering = ("-id",)
    sortable_by = ()
    list_per_page = PAGE_LENGTH
    list_max_show_all = 0
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    preserve_filters = False
    empty_value_display = ""

    def subject(self, row: Any) -> Subject:
        return Subject()

    def forms_for(self, row: Any) -> tuple[type[ActionForm], ...]:
        """Those of `action_forms` that are for this kind of row."""
        return self.action_forms

    def details(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """What `template` needs to show this row."""
        return {}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only our filter. Django's default allows any column, so could leak a secret."""
        return lookup == "show" and bool(self.list_filter)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if search_term.strip() and self.search_fields:
            queryset = queryset.filter(search.containing(search_term, *self.search_fields))
        return queryset, False

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *args: Any, **more: Any
    ) -> "Paginator[Any]":
        """Counts only far enough to know whether there is a next page."""
        paginator = Paginator(queryset, per_page)
        paginator.count = queryset.values("pk")[: page_number(request) * per_page + 1].count()
        return paginator

    def get_urls(self) -> list[URLPattern]:
        name, guarded = f"{self.opts.app_label}_{self.opts.model_name}", self.admin_site.admin_view
        row = r"^(?P<key>[0-9a-f]{1,32})/"
        return [
            re_path(r"^$", guarded(self.changelist_view), name=f"{name}_changelist"),
            re_path(f"{row}$", guarded(self.row_view), name=f"{name}_change"),
            *(
                re_path(f"{start}{form.right}/$", guarded(self.action_view), {"form_class": form})
                for start, forms in ((row, self.action_forms), ("^", self.list_action_forms))
                for form in forms
            ),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {
            "title": str(self.opts.verbose_name_plural).capitalize(),
            "forms": _offered(request, self.list_action_forms, Subject()),
        }
        return super().changelist_view(request, context)

    def row_view(self, request: HttpRequest, key: str) -> HttpResponse:
        if (row := self._row(request, key)) is None:
            return self._gone(request)
        forms = _offered(request, self.forms_for(row), self.subject(row))
        context = {"title": str(row), "row": row, "forms": forms} | self.details(request, row)
        return self._render(request, self.template, context)

    def only_row_view(self, request: HttpRequest, row: Any) -> HttpResponse:
        """In place of the list, for a model that has one row."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        forms = _offered(request, self.list_action_forms, Subject())
        return self._render(request, self.template, {"title": str(row), "row": row, "forms": forms})

    def action_view(
        self, request: HttpRequest, form_class: type[ActionForm], key: str = ""
    ) -> HttpResponse:
        if not _has_permission(request, form_class):
            raise PermissionDenied
        row = self._row(request, key)
        if key and row is None:
            return self._gone(request)
        if row and form_class not in self.forms_for(row):
            raise Http404
        subject = self.subject(row) if row else Subject()
        form = form_class(subject, request.POST if request.method == "POST" else None)
        applies = form.applies()
        if applies and form.is_valid():
            reason, token = form.cleaned_data["reason"], form.cleaned_data["token"]
            try:
                done = form.do(
                    AuditContext(request.user.get_username(), reason, token, subject.report)
                )
            except Refused as refusal:
                form.add_error(None, str(refusal))
            else:
                return self._done(request, key, f"{done.what}.")
        # After a double tap the browser shows only the second response, so report success there.
        if earlier := form.done_already():
            return self._done(request, key, f"That has been done already: {earlier.what}.")
        if not applies:
            messages.warning(request, "That no longer applies, so nothing was changed.")
            return redirect("..")
        context = {"title": form.title, "subtitle": str(row or ""), "form": form}
        return self._render(request, "admin/moderation/action_form.html", context)

    def _done(self, request: HttpRequest, key: str, message: str) -> HttpResponse:
        messages.success(request, message)
        return redirect(".." if self._row(request, key) else self._list_url())

    def _row(self, request: HttpRequest, key: str) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return self.get_object(request, key) if key else None

    def _list_url(self) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")

    def _gone(self, request: HttpRequest) -> HttpResponse:
        messages.warning(request, f"That {self.opts.verbose_name} is no longer stored.")
        return redirect(self._list_url())

    def _render(self, request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
        return render(request, template, self.admin_site.each_context(request) | context)


def _has_permission(request: HttpRequest, form_class: type[ActionForm]) -> bool:
    return request.user.has_perm(f"moderation.{form_class.right}")


def _offered(
    request: HttpRequest, form_classes: tuple[type[ActionForm], ...], subject: Subject
) -> list[ActionForm]:
    return [
        form
        for form_class in form_classes
        if _has_permission(request, form_class) and (form := form_class(subject)).applies()
    ]
