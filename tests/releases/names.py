"""`python tests/releases/names.py`, run in a release's checkout, lists what that release offers.

Each line is a public function, class or method, with its parameters. A default is shown as `=`.
"""

import importlib
import inspect
import os
import sys
from pathlib import Path

import django

PACKAGES = ("midnight", "moderation", "dealer", "coach", "tables")
MARKS = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}


def parameters(thing):
    """Such as `["hand", "*", "mine", "style="]`, or None for what is not called."""
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    words = []
    for it in found:
        if it.kind is it.KEYWORD_ONLY and not any(word.startswith("*") for word in words):
            words.append("*")
        words.append(MARKS.get(it.kind, "") + it.name + "=" * (it.default is not it.empty))
    return words


def modules():
    for package in PACKAGES:
        for file in sorted(Path(package).rglob("*.py")):
            if "migrations" not in file.parts:
                yield ".".join(file.with_suffix("").parts).removesuffix(".__init__")


def offered(module):
    for name, thing in vars(module).items():
        defined_here = getattr(thing, "__module__", None) == module.__name__
        if name.startswith("_") or not (defined_here and callable(thing)):
            continue
        yield name, thing
        for member in vars(thing) if inspect.isclass(thing) else ():
            if not member.startswith("_"):
                yield f"{name}.{member}", inspect.getattr_static(thing, member)


def main():
    sys.path[0] = str(Path.cwd())
    os.environ["DJANGO_SETTINGS_MODULE"] = "midnight.settings"
    os.environ["MIDNIGHT_SECRET_KEY"] = "0123456789" * 5
    django.setup()
    for module in map(importlib.import_module, modules()):
        sys.stdout.write(f"{module.__name__}\n")
        for name, thing in offered(module):
            words = parameters(thing) if inspect.isroutine(thing) or "." not in name else None
            called = "" if words is None else f"({', '.join(words)})"
            sys.stdout.write(f"{module.__name__}:{name}{called}\n")


if __name__ == "__main__":
    main()
