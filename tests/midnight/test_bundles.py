"""A script's imports are written into it. The browser tests run what comes of that."""

import graphlib

import pytest

from midnight.bundles import bundled


@pytest.fixture
def bundle(tmp_path):
    def bundle(**modules):
        for name, text in modules.items():
            (tmp_path / name).write_text(text)
        return bundled("js/a.js", {f"js/{name}.js": tmp_path / name for name in modules}).decode()

    return bundle


def test_each_module_comes_once_and_after_those_that_it_imports(bundle):
    text = bundle(
        a='import { b as other } from "./b.js";\nimport "../js/c.js";\nexport const a = "A";',
        b='import {\n  c,\n} from "./c.js";\nexport function b() { return "B"; }',
        c='export const c = "C";',
    )
    assert [text.count(f'"{name}"') for name in "ABC"] == [1, 1, 1]
    assert text.index('"C"') < text.index('"B"') < text.index('"A"')
    assert 'const { b: other } = $modules["js/b.js"];' in text
    assert "import" not in text
    assert text.endswith('export const {a} = $modules["js/a.js"];\n')


@pytest.mark.parametrize(
    "line", ['import * as b from "./b.js";', "export default 1;", "export let n = 1;", "await 1;"]
)
def test_what_a_bundle_would_get_wrong_is_refused_with_its_line(bundle, line):
    with pytest.raises(ValueError, match=r"js/a\.js cannot be bundled") as refusal:
        bundle(a=line, b="")
    assert line in str(refusal.value)


def test_modules_that_import_each_other_are_refused(bundle):
    with pytest.raises(graphlib.CycleError):
        bundle(a='import "./b.js";', b='import "./a.js";')
