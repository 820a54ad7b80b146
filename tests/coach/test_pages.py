"""How to play and the explorer, as a browser gets them."""

import json
import re
from io import StringIO

import pytest
from django.core.management import call_command

from tests.client import Html

pytestmark = pytest.mark.django_db


def read(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return Html(response.content.decode().replace("<t", " <t"))


def ranked(client, question):
    source = client.get(f"/explorer/?{question}").content.decode()
    return re.findall(r'<span class="few[^>]*aria-label="([\d ]+)"', source)


@pytest.mark.parametrize(
    "figures",
    [
        "For a fresh hand it is 18.7",
        "95.7%: about one hand in 23",
        "20 47.2% 11.3% 52.8%",
        "24 0% 10.0% 5.0%",
        "of the 462 opening rolls",
        "Last to roll 2 −0.79 +0.79",
    ],
)
def test_how_to_play_gives_the_solvers_figures(client, figures):
    assert figures in read(client, "/how-to-play/").text


def test_how_to_play_shows_one_roll_played_two_ways(client):
    text = read(client, "/how-to-play/").text
    assert "18 to beat, last to roll Keep them all." in text
    assert "18 to beat, 4 players to roll Keep the 6 alone." in text


def test_every_link_within_how_to_play_leads_to_a_section(client):
    page = read(client, "/how-to-play/")
    anchors = {link[1:] for link in page.values("href") if link.startswith("#")}
    assert {"tables", "ways", "tops", "odds", "seats", "dealer"} <= anchors <= {*page.values("id")}


def test_how_to_play_leads_back_to_the_table_that_it_was_opened_from(client):
    assert "/t/K7M4XP" in read(client, "/how-to-play/?table=k7m-4xp").values("href")
    assert "Back to your table" not in read(client, "/how-to-play/?table=//elsewhere").text


def test_the_explorer_opens_on_a_position(client):
    assert "Keep the 6 alone." in read(client, "/explorer/?shared=1").text


@pytest.mark.parametrize(
    "asked", [{"roll": "123356"}, {"kept": "2 4", "roll": "2,3,5,6", "beat": 21, "variant": "2-4"}]
)
def test_the_explorer_ranks_every_keep_as_the_command_does(client, asked):
    out = StringIO()
    call_command("coach", "--json", *(f"--{name}={it}" for name, it in asked.items()), stdout=out)
    keeps = [" ".join(map(str, keep["keep"])) for keep in json.loads(out.getvalue())["keeps"]]
    assert ranked(client, "&".join(f"{name}={it}" for name, it in asked.items())) == keeps


def test_the_number_still_to_roll_changes_the_best_keep(client):
    position = "kept=14&roll=4556&beat=18"
    assert ranked(client, f"{position}&after=0")[0] == "4 5 5 6"
    assert ranked(client, f"{position}&after=4")[0] == "6"
    assert "at a table of 6" in read(client, f"/explorer/?{position}&after=4").text
    assert "at a table of 7" in read(client, f"/explorer/?{position}&after=4&tied=1").text


def test_a_tie_already_made_changes_what_falling_short_is_worth(client):
    position = "/explorer/?kept=14222&roll=2&beat=20&after=0&seats=3"
    assert "Best −10.0" in read(client, position).text
    assert "Best 0.0" in read(client, f"{position}&tied=1").text


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("roll=", "Give the dice that were rolled."),
        ("roll=123457", "A die must be a whole number from 1 to 6."),
        ("roll=<b>%00", "A die must be a whole number from 1 to 6."),
        ("kept=1&roll=123456", "these come to 7."),
        ("roll=" + "1" * 5000, "these come to 5000."),
        ("roll=123456&beat=25", "from 4 to 24."),
        ("roll=123456&variant=3-5", "The variant must be 1-4, 2-4 or 1-2."),
        ("roll=123456&after=12", "from 0 to 11."),
        ("roll=123456&after=1&seats=13", "from 2 to 12."),
        ("roll=123456&after=11&beat=20", "That takes 13 players, and the table seats 12."),
        ("roll=123456&after=3&seats=3", "That takes 4 players, and the table seats 3."),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_position_gets_one_sentence_and_keeps_what_was_typed(client, question, said):
    page = read(client, f"/explorer/?{question}")
    assert said in page.text
    assert f"roll={page.field('roll')}".replace("\0", "%00") in question
    assert ranked(client, question) == []
