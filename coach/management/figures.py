"""The base class of the `coach` and `odds` commands: options, errors, and text or JSON output."""

import json
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from django.core.management import BaseCommand, CommandError

from coach.parsing import read_variant
from tables.language import formats
from tables.rules.hand import Variant
from tables.rules.values import Refused, Value


class Answer(Value, frozen=True):
    data: dict[str, object]
    lines: list[str]


class FiguresCommand(BaseCommand):
    # The figures depend on no setting and no database, so nothing needs checking first.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--variant",
            default=Variant.ONE_FOUR.value,
            help=f"the qualifiers: {formats.listed(list(Variant), 'or')} (default: %(default)s)",
        )
        parser.add_argument(
            "--json", action="store_true", help="print JSON, with chances from 0 to 1"
        )

    def answer(self, variant: Variant, options: dict[str, Any]) -> Answer:
        raise NotImplementedError

    def handle(self, *args: str, **options: Any) -> None:
        try:
            answer = self.answer(read_variant(options["variant"]), options)
        except Refused as refusal:
            raise CommandError(refusal) from None
        self.stdout.write(
            json.dumps(answer.data, default=float) if options["json"] else "\n".join(answer.lines)
        )


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Formats rows as lines, with the first column left-aligned and the others right-aligned."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
        for name, *cells in rows
    ]
