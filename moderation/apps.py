"""Gives the Moderators group its rights after every migration."""

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "moderation"

    def ready(self) -> None:
        from moderation import rights

        post_migrate.connect(rights.grant, sender=self)
