"""The admin's page for what the site says of itself: a notice, and the About page."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from moderation.actions import AuditContext
from moderation.admin.action_forms import ActionForm, Subject
from moderation.admin.pages import Page
from moderation.models import MOMENT, Action, Site

# It has to fit across a television.
NOTICE_LENGTH = 100
NOTICE_LASTS_AT_MOST = timedelta(days=30)


class PostNotice(ActionForm):
    right, title = "post_notice", "Post a notice"
    effect = "Players see it on every page and big screen, in place of any earlier notice."

    notice = forms.CharField(max_length=NOTICE_LENGTH, help_text="Such as: Restarting at 22:00.")
    until = forms.DateTimeField(
        label="Show it until, in UTC",
        initial=lambda: timezone.now() + timedelta(hours=1),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )

    def __init__(self, subject: Subject, data: Any = None) -> None:
        super().__init__(subject, data)
        self.fields["until"].help_text = f"It is now {format_date(timezone.now(), MOMENT)}."

    def clean_until(self) -> datetime:
        until: datetime = self.cleaned_data["until"]
        if until <= timezone.now():
            raise forms.ValidationError("That time has passed. Give it in UTC.")
        if until > timezone.now() + NOTICE_LASTS_AT_MOST:
            raise forms.ValidationError(f"A notice lasts {NOTICE_LASTS_AT_MOST.days} days at most.")
        return until

    @transaction.atomic
    def do(self, by: AuditContext) -> Action:
        notice, until = " ".join(self.cleaned_data["notice"].split()), self.cleaned_data["until"]
        Site.change(notice=notice, notice_until=until)
        return by.log(f"Posted the notice “{notice}” until {format_date(until, MOMENT)}")


class RemoveNotice(ActionForm):
    right, title = "remove_notice", "Take the notice down"
    effect = "It goes from every page and big screen."

    def applies(self) -> bool:
        return bool(Site.load().notice_in_force)

    @transaction.atomic
    def do(self, by: AuditContext) -> Action:
        notice = Site.load().notice
        Site.change(notice="", notice_until=None)
        return by.log(f"Took down the notice “{notice}”")


class EditAbout(ActionForm):
    right, title = "edit_about", "Edit the About page"
    effect = (
        "Anyone can read this. It is plain text, in which web and email addresses become links."
    )

    operator = forms.CharField(
        label="Who runs the site",
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 5}),
    )
    contact = forms.CharField(
        label="How to reach them",
        required=False,
        max_length=500,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, subject: Subject, data: Any = None) -> None:
        super().__init__(subject, data)
        site = Site.load()
        self.initial = {"operator": site.operator, "contact": site.contact}

    @transaction.atomic
    def do(self, by: AuditContext) -> Action:
        Site.change(operator=self.cleaned_data["operator"], contact=self.cleaned_data["contact"])
        return by.log("Edited the About page")


class SiteAdmin(Page):
    template = "admin/moderation/site.html"
    list_action_forms = (PostNotice, RemoveNotice, EditAbout)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return self.only_row_view(request, Site.load())
