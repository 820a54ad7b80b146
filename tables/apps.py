"""The platform as a Django app."""

from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "tables"
