"""The platform as a Django app."""

from django.apps import AppConfig

from tables.language import formats
from tables.rules.values import Refused


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        Refused.put_in_words = formats.translated
