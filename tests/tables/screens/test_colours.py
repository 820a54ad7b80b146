"""Each player chooses the colour of their dice."""

import pytest


def colours(site, tab):
    return [seat.who.colour for seat in site.state(tab.code).seating.seats]


def paint(tab, colour):
    return tab.browser.post("/colour", colour=colour).text


def test_a_colour_is_kept_for_the_next_table_and_reaches_those_in_play(site, crowd):
    ann = crowd.person("Ann")
    ann.post("/colour", colour="plum")
    tab = ann.start_table()
    assert colours(site, tab) == ["plum"]
    assert paint(tab, "lime") == ""
    assert colours(site, tab) == ["lime"]


def test_two_players_at_a_table_never_have_the_same(site, crowd):
    ann, bob = crowd.table("Ann Bob")
    before = colours(site, ann)
    paint(bob, before[0])
    assert colours(site, ann) == before


@pytest.mark.parametrize("colour", ["", "beige", '"><script>'])
def test_what_is_not_one_of_the_colours_is_refused(site, crowd, colour):
    (ann,) = crowd.table("Ann")
    before = site.stored()
    assert paint(ann, colour) == "That is not one of the colours."
    assert site.stored() == before
