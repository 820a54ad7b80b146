"""Registers bans and refused words as admission checks, and keeps the Moderators group."""

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "moderation"

    def ready(self) -> None:
        from moderation import checks, rights
        from tables.players import admission

        admission.CHECKS.extend([checks.not_banned, checks.no_refused_word])
        post_migrate.connect(rights.grant, sender=self)
