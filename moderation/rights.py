"""The Moderators group. Every `migrate` gives it exactly these rights."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.db.models import Q, QuerySet

GROUP = "Moderators"


def every_right() -> QuerySet[Permission]:
    return Permission.objects.filter(
        Q(content_type__app_label="moderation")
        | Q(content_type__app_label="tables", codename__in=["view_player", "view_table"])
        | Q(content_type__app_label="clubs", codename="view_club")
    )


def grant(**signal: Any) -> None:
    if Group._meta.db_table not in connection.introspection.table_names():
        return
    # Django creates permissions app by app on post_migrate, and has not reached these apps yet.
    for label in "moderation", "clubs", "tables":
        create_permissions(apps.get_app_config(label), verbosity=0)
    Group.objects.get_or_create(name=GROUP)[0].permissions.set(every_right())
