"""What `make check` refuses in a catalogue."""

import shutil
from functools import partial

import pytest
from babel.messages import Catalog
from django.core.management import CommandError, call_command

from midnight import catalogues


def faults(english, translation, **more):
    catalogue = Catalog("de")
    catalogue.add(english, translation, **more)
    return [fault.rpartition("' ")[2].rpartition(") ")[2] for fault in catalogues.faults(catalogue)]


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Roll", "", "is not translated"),
        (("{count} die", "{count} dice"), ("{count} Würfel", ""), "is not translated"),
        ("{name} rolls", "{nome} würfelt", "does not match in {name}, {nome}"),
        ("%(name)s rolls", "Jemand würfelt", "does not match in %(name)s"),
        ("{name} rolls", "{name würfelt", "has a brace that is not closed"),
        ("<b>You</b> roll", "<b>Du würfelst", "does not match in </b>"),
        ("Roll", "<script>", "does not match in <script>"),
        ("Roll", '"Wurf"', 'does not match in "'),
        ("Half", "50 %", "does not match in %"),
    ],
)
def test_a_translation_that_would_break_a_page_is_named(english, translation, fault):
    assert faults(english, translation) == [fault]


def test_a_fuzzy_one_is_refused_but_a_plural_form_may_say_its_number_in_words():
    assert faults("Roll", "Wurf", flags=["fuzzy"]) == ["is marked fuzzy"]
    assert faults(("{count} die", "{count} dice"), ("ein Würfel", "{count} Würfel")) == []


@pytest.mark.parametrize(
    ("edit", "stale"),
    [
        (lambda text: text + '\nmsgid "Gone"\nmsgstr "Fort"\n', "django.po"),
        (lambda text: text.replace('"Thanks"\nmsgstr "', '"Thanks"\nmsgstr "Oh, '), "django.mo"),
    ],
    ids=["a message that the source has lost", "a correction that was not compiled"],
)
def test_the_check_fails_on_a_stale_file_until_the_command_is_run(
    tmp_path, monkeypatch, edit, stale
):
    shutil.copytree(catalogues.FOLDER / "de", tmp_path / "de")
    monkeypatch.setattr(catalogues, "path_of", partial(catalogues.path_of, folder=tmp_path))
    path = catalogues.path_of("de")
    path.write_text(edit(path.read_text("utf-8")), "utf-8")
    with pytest.raises(CommandError, match=f"de: {stale} is stale"):
        call_command("translations", "de", "--check")
    call_command("translations", "de")
    call_command("translations", "de", "--check")


def test_another_version_of_babel_or_other_line_endings_make_nothing_stale():
    path = catalogues.path_of("de")
    rewritten = path.read_bytes().replace(b"By: Babel 2", b"By: Babel 9").replace(b"\n", b"\r\n")
    assert not catalogues.is_stale(path, rewritten)
