"""The gettext catalogues: finding the source's messages, and bringing each language up to date.

Babel does the work of GNU gettext, so that nobody has to install that.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message, extract, mofile, pofile
from django.conf import settings
from django.utils import timezone
from django.utils.translation import templatize, to_locale

from midnight import __version__
from tables.language.current import ENGLISH

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "midnight" / "locale"
APPS = ("tables", "coach", "dealer", "clubs", "moderation", "midnight")
# What moderators and operators read stays in English.
_UNTRANSLATED = re.compile(
    r"/(admin|management|migrations|upkeep)/|moderation/(actions|salvage|words)|/proof/"
)
_KEYWORDS = extract.DEFAULT_KEYWORDS | {
    **dict.fromkeys(["gettext_lazy", "gettext_noop", "Refused", "Translatable"]),
    "pgettext_lazy": ((1, "c"), 2),
}
# The number that chooses a plural form. A form for one or two may say it in words.
_COUNTS = {"{count}", "%(count)s", "%(number)s"}
_MARKUP = re.compile(r"<[^>]*>|%\(\w+\)[sd]|[<>&\"%]")


def languages() -> list[str]:
    return [language for language, _name in settings.LANGUAGES if language != ENGLISH]


def path_of(language: str, folder: Path = FOLDER) -> Path:
    return folder / to_locale(language) / "LC_MESSAGES" / "django.po"


def template() -> Catalog:
    """Every message in the source, in the order of the files."""
    catalogue = Catalog(project="Midnight")
    for path in (path for app in APPS for path in sorted((ROOT / app).rglob("*"))):
        name = path.relative_to(ROOT).as_posix()
        if path.suffix in (".py", ".html") and not _UNTRANSLATED.search(name):
            found = extract.extract("python", _as_python(path), _KEYWORDS, ["Translators:"])
            for _line, message, comments, context in found:
                # Without line numbers, which would change the catalogues at every edit.
                places, notes = [(name, 0)], [" ".join(comments)] if comments else []
                catalogue.add(message, None, places, auto_comments=notes, context=context)
    return catalogue


def _as_python(path: Path) -> BytesIO:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".html":
        calls = re.findall(r"# Translators:.*|\b\w*(?:gettext|_)\(.*\)", templatize(source))
        source = "\n".join(calls)
    return BytesIO(source.encode())


def read(language: str) -> Catalog:
    if not (path := path_of(language)).exists():
        return _new_catalogue(language)
    with path.open("rb") as file:
        return pofile.read_po(file, to_locale(language))


def _new_catalogue(language: str) -> Catalog:
    """Its header has none of gettext's made-up names and addresses."""
    return Catalog(
        to_locale(language),
        header_comment="# docs/languages.md says how to correct this file.",
        project="Midnight",
        version=__version__,
        msgid_bugs_address=" ",
        revision_date=timezone.now(),
        last_translator="Machine translation",
        language_team=" ",
        fuzzy=False,
    )


def updated(language: str, source: Catalog) -> Catalog:
    """New messages are left empty, and those that the source has lost are dropped."""
    catalogue = read(language)
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def files(catalogue: Catalog, path: Path) -> dict[Path, bytes]:
    """The catalogue as translators edit it, and as it is compiled for Django."""
    text, compiled = BytesIO(), BytesIO()
    pofile.write_po(text, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    mofile.write_mo(compiled, catalogue)
    return {path: text.getvalue(), path.with_suffix(".mo"): compiled.getvalue()}


def is_stale(path: Path, content: bytes) -> bool:
    """By their messages, since the bytes also depend on the editor and on Babel's version."""

    def messages(data: bytes) -> list[object]:
        file = BytesIO(data)
        found = pofile.read_po(file) if path.suffix == ".po" else mofile.read_mo(file)
        return [(it.context, it.id, it.string) for it in found if it.id]

    return not path.exists() or messages(path.read_bytes()) != messages(content)


def faults(catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        if message.id and (fault := _fault(message)):
            yield f"{message.id!r} {fault}"


def _fault(message: Message) -> str | None:
    english = message.id if isinstance(message.id, str) else message.id[-1]
    forms = [message.string] if isinstance(message.string, str) else message.string or [""]
    if not all(forms):
        return "is not translated"
    if message.fuzzy:
        return "is marked fuzzy"
    optional: set[str] = set()
    if not isinstance(message.id, str):
        optional = _COUNTS | (_fixed_parts(english) - _fixed_parts(message.id[0]))
    for form in forms:
        try:
            wanted, found = _fixed_parts(english), _fixed_parts(form)
        except ValueError:
            return "has a brace that is not closed"
        if wrong := (wanted - optional - found) | (found - wanted):
            return f"does not match in {', '.join(sorted(wrong))}"
    return None


def _fixed_parts(text: str) -> set[str]:
    """Placeholders, tags, and what would break markup, since messages are not escaped."""
    fields = (field for _text, field, *_format in Formatter().parse(text) if field is not None)
    return {f"{{{field}}}" for field in fields} | set(_MARKUP.findall(text))
