"""The admin site: one flat menu, and a first page with the last 30 days."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import UsernameField
from django.core.exceptions import PermissionDenied
from django.forms import TextInput
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import capfirst

from moderation import activity
from moderation.models import MOMENT, Report


class LoginForm(AdminAuthenticationForm):
    # Django's field accepts a name of any length, which django-axes could not store.
    username = UsernameField(max_length=150, widget=TextInput({"autofocus": True}))


class ModerationSite(AdminSite):
    login_form = LoginForm
    site_header = site_title = "Midnight moderation"
    enable_nav_sidebar = False

    def menu(self, request: HttpRequest) -> list[tuple[str, str]]:
        pages = (page for page in self._registry.values() if page.has_view_permission(request))
        return [
            (
                str(capfirst(page.opts.verbose_name_plural)),
                reverse(f"admin:{page.opts.app_label}_{page.opts.model_name}_changelist"),
            )
            for page in pages
        ]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return super().each_context(request) | {"menu": self.menu(request), "moment": MOMENT}

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if not self.menu(request):
            raise PermissionDenied
        context: dict[str, object] = {
            "title": f"The last {activity.DAYS} days",
            "activity": activity.recent(),
        }
        if request.user.has_perm("moderation.view_report"):
            context["waiting"] = Report.objects.filter(outcome=None).count()
        return render(
            request, "admin/moderation/activity.html", self.each_context(request) | context
        )

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def explained(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            try:
                response: HttpResponse = view(request, *args, **kwargs)
            except PermissionDenied:
                context = self.each_context(request) | {"title": "Not one of your rights"}
                return render(request, "admin/moderation/denied.html", context, status=403)
            return response

        return super().admin_view(explained, cacheable)
