import pytest
from django.utils.safestring import SafeString

from tables.screens.fragments import fragment, printed


@pytest.mark.parametrize("text", ["100%", "%(text)s", "%s %% {0}", "a\\1b"])
def test_text_and_markup_are_never_read_as_a_stencil(text):
    assert fragment("components/text", text=text).html == text
    assert fragment("components/text", text=printed(text)).html == text


def test_text_is_escaped_even_where_equal_markup_was_not():
    assert fragment("components/text", text=SafeString("<b>")).html == "<b>"
    assert fragment("components/text", text="<b>").html == "&lt;b&gt;"
    assert fragment("components/text", text=printed("<b>'\"")).html == "&lt;b&gt;&#x27;&quot;"
