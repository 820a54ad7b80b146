"""Whatever was written against a release can still import it, and call it as it did."""

import inspect
import pkgutil
import re
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import pytest

from tests.releases.names import parameters
from tests.support.server import ROOT

LISTS = sorted(Path(__file__).parent.glob("format_*/names.txt"))
LINE = re.compile(r"(?P<path>[^(]+)(\((?P<parameters>.*)\))?")


def still_takes(old, new):
    """Each old parameter keeps its name, place and default, and each new one has a default."""
    old_placed, new_placed = ([*takewhile(_is_placed, words)] for words in (old, new))
    bare = [word.rstrip("=") for word in new_placed]
    return (
        bare[: len(old_placed)] == [word.rstrip("=") for word in old_placed]
        and all(word in new or f"{word}=" in new for word in old if word != "*")
        and all(word in old or word.endswith("=") or word.startswith("*") for word in new)
    )


def _is_placed(word):
    return not word.startswith("*")


def find(path):
    """A class's member is taken as it is defined, since a property needs an instance to be run."""
    if "." not in path.partition(":")[2]:
        return pkgutil.resolve_name(path if ":" in path else f"{path}:")
    owner, _, member = path.rpartition(".")
    owner = pkgutil.resolve_name(owner)
    found = inspect.getattr_static(owner, member)
    return getattr(owner, member) if type(found).__name__ == "_OldAttribute" else found


def broken_promises(lines):
    for line in map(LINE.fullmatch, lines):
        try:
            found = find(line["path"])
        except (ImportError, AttributeError):
            yield f"{line['path']} is gone"
            continue
        old, new = line["parameters"], parameters(found)
        if old is not None and not still_takes(old.split(", ") if old else [], new):
            yield f"{line[0]} now takes ({', '.join(new)})"


@pytest.mark.filterwarnings("ignore:.* has moved to :DeprecationWarning")
@pytest.mark.parametrize("names", LISTS, ids=lambda names: names.parent.name)
def test_every_public_name_is_found_by_its_old_path_with_its_old_parameters(names):
    lines = names.read_text().splitlines()
    assert len(lines) > 2000
    assert list(broken_promises(lines)) == []


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("tables.nowhere", "is gone"),
        ("tables.rules.hand:nothing()", "is gone"),
        ("tables.rules.hand:Hand.nothing", "is gone"),
        ("tables.rules.hand:reach(dice, variant)", "now takes"),
        ("tables.rules.hand:reach(variant, kept)", "now takes"),
        ("tables.rules.hand:reach(kept)", "now takes"),
        ("tables.rules.hand:reach(kept, variant=)", "now takes"),
    ],
)
def test_a_broken_promise_would_be_noticed(line, fault):
    (found,) = broken_promises([line])
    assert fault in found


def test_a_script_that_uses_old_names_runs_and_is_told_the_new_ones():
    script = """if True:
        from tables.rules.friends import state
        from tables.rules.deals import Deals, Stir
        import tables.friends.rules.state
        assert state is tables.friends.rules.state
        assert Deals().stirred(stir=Stir(0, "ab" * 16), seat=1).coming.entropy == {1: "ab" * 16}
    """
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for new in "tables.friends.rules", "tables.rules.commitments:AddEntropy", "with_entropy":
        assert re.search(rf"<string>:\d: DeprecationWarning: \S+ has moved to {new}", done.stderr)
