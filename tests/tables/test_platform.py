"""The platform names no game. import-linter holds its Python to that, and this its templates."""

import re

from dealer import urls as dealer_urls
from tables.friends import urls as friends_urls
from tables.friends.recap import urls as recap_urls
from tables.modes import MODES
from tables.party import urls as party_urls
from tests.support.server import ROOT


def test_no_shared_template_names_a_game_or_one_of_its_templates_or_routes():
    routes = [*dealer_urls.urlpatterns, *friends_urls.urlpatterns, *recap_urls.urlpatterns]
    routes += party_urls.urlpatterns
    # Any dead end may offer Find a table, which is a page of the platform's.
    names = {getattr(route, "name", "find") for route in routes} - {"find"} | MODES.keys()
    any_name = "|".join(names)
    a_game = re.compile(rf"""["'](?:(?:{any_name})["']|(?:friends|party|dealer|coach)/)""")
    files = [
        file
        for folder in ("tables", "components")
        for file in (ROOT / "tables/templates" / folder).rglob("*.html")
    ]
    assert len(files) > 40
    assert a_game.search((ROOT / "midnight/templates/home.html").read_text(encoding="utf-8"))
    assert [file.name for file in files if a_game.search(file.read_text(encoding="utf-8"))] == []
