"""Moderators' accounts, which only a superuser looks after."""

from typing import Any

from django import forms
from django.contrib.auth.admin import UserAdmin

from moderation import rights


class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "is_active", "last_login")
    list_filter = search_fields = filter_horizontal = ()
    actions = None
    fieldsets = (
        (None, {"fields": ("username", "password", "is_active", "is_superuser")}),
        ("Rights", {"fields": ("groups", "user_permissions")}),
    )

    def formfield_for_manytomany(self, db_field: Any, request: Any, **options: Any) -> Any:
        if db_field.name == "groups":
            return db_field.formfield(widget=forms.CheckboxSelectMultiple, help_text="")
        field = db_field.formfield(
            queryset=rights.every_right(),
            widget=forms.CheckboxSelectMultiple,
            help_text="For an account outside the group, which has all of these.",
        )
        field.label_from_instance = lambda right: right.name
        return field

    def save_model(self, request: Any, obj: Any, form: Any, change: bool) -> None:
        # Players have no accounts, so the admin is the only reason to have one.
        obj.is_staff = True
        obj.save()
