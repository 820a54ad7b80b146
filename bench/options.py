"""What the benchmark's commands may be told."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Number = TypeVar("Number", int, float)


def between(least: Number, most: Number) -> Callable[[str], Number]:
    def number(text: str) -> Number:
        value = type(least)(text)
        if not least <= value <= most:
            raise ArgumentTypeError(f"must be from {least:g} to {most:g}")
        return value

    return number


def parser(name: str, description: str | None, tables: int = 250) -> ArgumentParser:
    options = ArgumentParser(f"python -m {name}", description=description)
    add, usual = options.add_argument, "default: %(default)s"
    add("--tables", type=between(1, 10_000), default=tables, help=f"of four players; {usual}")
    add("--seconds", type=between(0.1, 3600), default=8, help=f"of measured play; {usual}")
    add("--hosted", action="store_true", help="use the servers at DATABASE_URL and REDIS_URL")
    return options


def add_beside(options: ArgumentParser) -> None:
    text = "other checkouts of Midnight, to measure in the same run"
    options.add_argument("--beside", type=_checkout, nargs="+", default=[], help=text)


def _checkout(text: str) -> Path:
    if not Path(text, "manage.py").is_file():
        raise ArgumentTypeError(f"{text} has no manage.py")
    return Path(text).resolve()
