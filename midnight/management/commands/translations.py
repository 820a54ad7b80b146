"""Brings the catalogues up to date with the source, and compiles them."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from midnight import catalogues


class Command(BaseCommand):
    help = "Update and compile the translations, and list what is wrong with them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("languages", nargs="*", help="such as de (default: all)")
        parser.add_argument("--check", action="store_true", help="change no file")

    def handle(self, *args: str, **options: Any) -> None:
        source, faults = catalogues.template(), []
        for language in options["languages"] or catalogues.languages():
            if language not in catalogues.languages():
                raise CommandError(f"{language} is not among the translated LANGUAGES.")
            catalogue = catalogues.updated(language, source)
            faults += [f"{language}: {fault}." for fault in catalogues.faults(catalogue)]
            for path, content in catalogues.files(catalogue, catalogues.path_of(language)).items():
                if not options["check"]:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
                elif catalogues.is_stale(path, content):
                    faults.append(f"{language}: {path.name} is stale. Run this without --check.")
        if faults:
            raise CommandError("\n".join(faults))
