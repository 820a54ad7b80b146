import pytest
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from tables.rules.values import Value
from tables.screens.controls import idle
from tables.screens.fragments import fragment, printed


@pytest.mark.parametrize("text", ["100%", "%(text)s", "%s %% {0}", "a\\1b"])
def test_text_and_markup_are_never_read_as_a_stencil(text):
    assert fragment("components/text", text=text).html == text
    assert fragment("components/text", text=printed(text)).html == text


def test_text_is_escaped_even_where_equal_markup_was_not():
    assert fragment("components/text", text=SafeString("<b>")).html == "<b>"
    assert fragment("components/text", text="<b>").html == "&lt;b&gt;"
    assert fragment("components/text", text=printed("<b>'\"")).html == "&lt;b&gt;&#x27;&quot;"


class Holder(Value, frozen=True):
    held: object


EQUALS = [(1, True), (0, False), (1, 1.0), (0.0, -0.0), (SafeString("<b>"), "<b>")]
WRAPPINGS = {
    "alone": ("{{ it }}", lambda value: value),
    "in a tuple": ("{{ it.0 }}", lambda value: (value,)),
    "in a value": ("{{ it.held }}", Holder),
    "deep down": ("{{ it.0.held.0 }}", lambda value: (Holder((value,)),)),
    "in a listed fragment": ("{{ it.0 }}", lambda value: (fragment("inner", it=value),)),
}


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("pair", EQUALS, ids=repr)
@pytest.mark.parametrize("order", [list, reversed])
def test_no_text_depends_on_what_was_drawn_before(settings, request, wrapping, pair, order):
    source, wrap = WRAPPINGS[wrapping]
    sources = {f"{request.node.name}.html": source, "inner.html": "{{ it }}"}
    loaders = [("django.template.loaders.locmem.Loader", sources)]
    settings.TEMPLATES = [
        settings.TEMPLATES[0] | {"APP_DIRS": False, "OPTIONS": {"loaders": loaders}}
    ]
    for value in order(pair):
        assert fragment(request.node.name, it=wrap(value)).html == conditional_escape(value)


def test_a_shared_drawing_tells_text_from_equal_markup():
    assert "<b>" in idle(SafeString("<b>")).html
    assert "&lt;b&gt;" in idle("<b>").html
