"""Everyone at a table reads their own language, whoever has moved."""

import re

from tests.language.harness import reader, said, table
from tests.support.clubs import play, start

FOUR = {"Ann": "en", "Bob": "de", "Cy": "ja", "Di": "ar"}


def test_the_log_phrases_and_podium_are_in_each_readers_language(crowd):
    ann, bob, cy, di = tabs = table(crowd, **FOUR)
    start(crowd, *tabs)
    assert cy.send({"type": "React", "emoji": "Well played"}) is None
    for tab in tabs:
        crowd.hand(tab, "146666" if tab is di else "145555")
    ann.tap("EndGame")
    for tab, language in zip([ann, bob, cy], FOUR.values(), strict=False):
        tab.sees(said(language, "{name} takes the pot of <b>{pot}</b>.", name="Di", pot=40))
        tab.sees(said(language, "{name} wins the night", name="Di"))
        cues = str([message.get("cues") for message in tab.messages])
        assert said(language, "Well played") in cues
    di.sees(said("ar", "<b>You</b> win the night"))


def test_onlookers_who_are_told_the_same_news_get_it_in_their_own_languages(crowd):
    ann, _ = crowd.game("Ann Bob")
    watching = {each: reader(crowd, "Ed", each).open(ann.code) for each in ("fr", "es", "en")}
    crowd.hand(ann, "145555")
    for language, tab in watching.items():
        tab.sees(said(language, "{name} scores <b>{score}</b>.", name="Ann", score=20))


def test_a_refusal_is_in_its_senders_language_with_its_values(crowd):
    ann, bob = table(crowd, Ann="de", Bob="fr")
    refusal = ann.send({"type": "SetOptions", "ante": "viel"})
    message = "{what} must be a whole number from {first} to {last}."
    assert refusal == said("de", message, what=said("de", "The ante"), first=1, last=500)
    start(crowd, ann, bob)
    assert bob.send(ann.command("Roll")) == said("fr", "It is not your turn.")


def test_switching_in_mid_hand_keeps_the_seat_the_dice_and_the_log(crowd):
    ann, _ = crowd.game("Ann Bob")
    crowd.roll(ann, "123456")
    ann.close()
    ann.browser.post("/language", language="es", next=f"/t/{ann.code}")
    again = ann.browser.open(ann.code)
    assert again.dice == [1, 2, 3, 4, 5, 6]
    assert said("es", "{name} sits down.", name="Bob") in " ".join(again.log)
    again.tap("Keep", faces=[1, 4])


def test_a_partys_lobby_greets_the_room_in_its_guests_languages(crowd):
    ann, bob = table(crowd, "party", Ann="en", Bob="en")
    assert "Welcome!" not in ann.catch_up().html.text
    reader(crowd, "Cy", "ja").join(ann.code)
    bob.browser.post("/language", language="ar", next="/")
    greeting = " ".join(said(language, "Welcome!") for language in ("en", "ja", "ar"))
    ann.sees(greeting)
    assert greeting in crowd.person("TV").get(f"/t/{ann.code}/tv").text


def test_numbers_for_scripts_have_no_decimal_comma(crowd):
    ann, bob = table(crowd, Ann="de", Bob="de")
    start(crowd, ann, bob)
    page = ann.browser.get(f"/t/{ann.code}")
    assert float(*page.html.values("data-now")) > 0
    assert not re.search(r'="[\d.]+,\d+"', page.source)


def test_a_name_is_isolated_wherever_it_stands_in_a_page_or_a_shared_text(crowd):
    ann, _ = tabs = table(crowd, Ann="en", سلمى="en")
    play(crowd, *tabs)
    ann.tap("EndGame")
    for address in f"/t/{ann.code}", f"/t/{ann.code}/tv", f"/t/{ann.code}/night/1/":
        source = ann.browser.get(address).source
        assert "سلمى" in source
        bare = re.sub("<bdi[^>]*>سلمى</bdi>|\u2068سلمى\u2069", "", source)
        assert re.findall(".{0,40}سلمى.{0,20}", bare) == []
