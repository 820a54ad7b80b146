"""How to play and the explorer, as a browser gets them."""

import json
import re
from collections import Counter
from io import StringIO
from itertools import product

import pytest
from django.core.management import call_command

from coach.solver.ranking import advise
from tests.support.client import Html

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
        "These are the qualifiers",
        "Last to roll 2 −0.79 +0.79",
    ],
)
def test_how_to_play_gives_the_solvers_figures(client, figures):
    assert figures in read(client, "/how-to-play/").text


def test_how_to_play_defines_a_qualifier_before_using_the_word_and_says_how_to_keep(client):
    text = read(client, "/how-to-play/").text
    assert text.partition("qualifier")[0].endswith("You need a 1 and a 4. These are the ")
    assert "Tap the dice that you want to keep" in text


def test_how_to_play_counts_every_way_that_an_opening_roll_can_land(client):
    def changes(roll):
        chasing = advise((), roll, to_beat=20)
        return chasing.cost(advise((), roll).best).win > 0

    landed = Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=6))
    share = sum(ways for roll, ways in landed.items() if changes(roll)) / 6**6
    assert f"a different keep {share:.0%} of the time" in read(client, "/how-to-play/").text


def test_how_to_play_shows_one_roll_played_two_ways(client):
    text = read(client, "/how-to-play/").text
    assert "18 to beat, last to roll Keep them all." in text
    assert "18 to beat, 4 players to roll Keep the 6 alone." in text


def test_how_to_play_covers_the_house_rules_and_every_way_to_a_seat(client):
    text = read(client, "/how-to-play/").text
    topics = "Carry over", "Roll-off", "Split", "pays double", "real dice", "someone on this phone"
    assert [topic for topic in topics if topic not in text] == []
    assert "Play now" in text
    assert "you have 30 seconds for each move" in text


def test_every_link_within_how_to_play_leads_to_a_section(client):
    page = read(client, "/how-to-play/")
    anchors = {link[1:] for link in page.values("href") if link.startswith("#")}
    assert (
        {"tables", "house-rules", "ways", "tops", "odds", "seats", "dealer"}
        <= anchors
        <= {*page.values("id")}
    )


def test_how_to_play_leads_back_to_the_table_that_it_was_opened_from(client):
    assert "/t/K7M4XP" in read(client, "/how-to-play/?table=k7m-4xp").values("href")
    assert "Back to your table" not in read(client, "/how-to-play/?table=//elsewhere").text


def test_the_explorer_opens_on_a_position(client):
    text = read(client, "/explorer/?shared=1").text
    assert ("An example" in text, "Keep the 6 alone." in text) == (True, True)


@pytest.mark.parametrize(
    ("rules", "worth"),
    [
        ("", "0.0"),
        ("tie=carry-over&pot=120", "+20.0"),
        ("tie=split", "+10.0"),
        ("tie=split&leaders=3", "0.0"),
        ("tie=roll-off&leaders=2", "+3.3"),
        ("rolloff=1&pot=120", "+30.0"),
    ],
)
def test_tying_last_at_a_table_of_four_is_worth_what_the_house_rules_say(client, rules, worth):
    position = "/explorer/?game=pot&kept=14555&roll=5&beat=20&seats=4"
    assert f"Best {worth} " in read(client, f"{position}&{rules}").text


def test_a_24_that_pays_double_can_be_worth_a_risk(client):
    position = "kept=14666&roll=6&beat=20&after=0&seats=4"
    assert "Best +60.0" in read(client, f"/explorer/?{position}&double=1").text
    position = "kept=1466&roll=56&beat=18&after=0&seats=4"
    assert (ranked(client, position)[0], ranked(client, f"{position}&double=1")[0]) == ("5 6", "6")


def test_the_dealer_changes_the_best_keep(client):
    assert ranked(client, "roll=422646")[0] == "4"
    assert "4" not in ranked(client, "roll=422646&game=dealer")[0]


def test_in_a_race_a_certain_win_is_best(client):
    assert ranked(client, "roll=143555&game=race")[0] == "1 4"
    assert ranked(client, "roll=143555&needs=18")[0] == "1 3 4 5 5 5"


def test_the_fields_of_another_game_are_ignored(client):
    others = "beat=x&after=x&ante=x&pot=x&needs=x&variant=2-4"
    dealer = "roll=422646&game=dealer"
    assert ranked(client, f"{dealer}&{others}") == ranked(client, dealer) != []


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("roll=123356&beat=20&keep=6", "Keeping the 6 alone was a best keep."),
        ("roll=123356&beat=20&keep=61", "Keeping 1 and 6 cost 5.4% in Win."),
        ("kept=1422&roll=26&beat=24&keep=2", "cost no Win. It gave up 4.0 points of Average."),
    ],
)
def test_a_keep_in_the_address_gets_a_verdict(client, question, said):
    assert said in read(client, f"/explorer/?{question}").text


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
        ("roll=" + "1" * 5000, "these come to 5,000."),
        ("roll=123456&beat=25", "from 4 to 24."),
        ("roll=123456&variant=3-5", "The variant must be 1-4, 2-4 or 1-2."),
        ("roll=123456&after=12", "from 0 to 11."),
        ("roll=123456&after=1&seats=13", "from 2 to 12."),
        ("roll=123456&after=11&beat=20", "That takes 13 players, and the table seats 12."),
        ("roll=123456&after=3&seats=3", "That takes 4 players, and the table seats 3."),
        ("roll=123456&game=poker", "The game must be practice, pot, race or dealer."),
        ("roll=123456&game=dealer&bet=55", "from 10 to 500, in steps of 10."),
        ("roll=123456&needs=501", "The score needed must be a whole number from 0 to 500."),
        ("roll=123456&needs=9&rivals=3,0", "What a rival needs must be a whole number from 1 to"),
        ("roll=123456&needs=9&rivals=3%D8%8C4&equal=1&after=3", "whole number from 0 to 2."),
        ("roll=123456&needs=9&rivals=3&equal=1&after=2", "still to roll must be a whole number"),
        ("roll=123456&after=1&ante=0", "The ante must be a whole number from 1 to 500."),
        ("roll=123456&after=2&pot=29", "The pot must be a whole number from 30 to 1,000,000."),
        ("roll=123456&after=1&tie=toss", "must be push, carry-over, roll-off or split."),
        ("roll=123456&after=1&beat=20&leaders=0", "from 1 to 11."),
        ("roll=123456&after=1&beat=20&leaders=3&seats=4", "That takes 5 players"),
        ("roll=123456&keep=11", "Those dice are not in your roll."),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_position_gets_one_sentence_and_keeps_what_was_typed(client, question, said):
    page = read(client, f"/explorer/?{question}")
    assert said in page.text
    assert f"roll={page.field('roll')}".replace("\0", "%00") in question
    assert ranked(client, question) == []
