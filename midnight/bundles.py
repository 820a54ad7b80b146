"""Inlines a stylesheet's or a script's imports, so that it loads in one round trip.

Our modules use only named imports, and `export` before a function, a class or a constant. The
generated wrapper code must run in Chromium 68, for televisions.

Serving the modules one by one with `modulepreload` is no substitute: a table loads 30, a browser
fetches six at a time over HTTP/1.1, and an early tap then waits 8 round trips where this takes 3.
"""

import posixpath
import re
from collections.abc import Mapping
from graphlib import TopologicalSorter
from pathlib import Path

Sources = Mapping[str, Path]

_OUR_SCRIPTS = re.compile(r"(js|moderation)/[\w-]+\.js")
_STYLE_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";', re.MULTILINE)
_IMPORT = re.compile(r'^import (?:(?P<names>\{[^}]*\}) from )?"(?P<path>\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_COMMENT_LINE = re.compile(r"^ *(?://.*|/\*.*\*/)\n", re.MULTILINE)
_UNSUPPORTED = re.compile(r"^(?:import|export|await)\b.*", re.MULTILINE)


def bundled(name: str, sources: Sources) -> bytes:
    if _OUR_SCRIPTS.fullmatch(name):
        return _script(name, sources).encode()
    content = sources[name].read_bytes()
    if not name.endswith(".css"):
        return content
    return _STYLE_IMPORT.sub(
        lambda to: bundled(_import_path(name, to[1].decode()), sources), content
    )


def _script(name: str, sources: Sources) -> str:
    """A page's bundles share one registry, so a module that is in two of them still runs once."""
    texts, imports = {}, TopologicalSorter[str]()
    order: list[str] = []

    def visit(module: str) -> None:
        texts[module] = sources[module].read_text(encoding="utf-8")
        for found in _IMPORT.finditer(texts[module]):
            imports.add(module, other := _import_path(module, found["path"]))
            if other not in texts:
                visit(other)
        order.append(module)

    visit(name)
    imports.prepare()  # Raises if they form a cycle.
    return "\n".join(
        [
            "const $modules = (window.$modules = window.$modules || {});",
            *(_definition(module, texts[module]) for module in order),
            f'export const {_exports(texts[name])} = $modules["{name}"];\n',
        ]
    )


def _definition(name: str, text: str) -> str:
    def rewrite_import(found: re.Match[str]) -> str:
        names = (found["names"] or "").replace(" as ", ": ")
        return names and f'const {names} = $modules["{_import_path(name, found["path"])}"];'

    body = _EXPORT.sub(r"\1", _IMPORT.sub(rewrite_import, _COMMENT_LINE.sub("", text)))
    if line := _UNSUPPORTED.search(body):
        raise ValueError(f"{name} cannot be bundled, because of this line: {line[0]}")
    module = f'$modules["{name}"]'
    return f"{module} = {module} || (() => {{\n{body}\nreturn {_exports(text)};\n}})();"


def _exports(text: str) -> str:
    return "{" + ", ".join(name for _, name in _EXPORT.findall(text)) + "}"


def _import_path(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
