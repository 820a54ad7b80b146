"""A player's record and its link, their mistakes coming back, clubs, and upkeep."""

import re
from datetime import timedelta
from random import Random

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from clubs.models import Club
from coach.bots import STRATEGIES
from coach.models import Daily, Miss, PuzzleRating, Record, TableTally
from coach.puzzles import days
from coach.record import accuracies, tallies
from coach.solver.trays import keeps
from midnight.upkeep import pruning
from midnight.upkeep.forgetting import forget
from tables.models import Event, Player, Table
from tables.players.cookies import COOKIE
from tables.rules.hand import Hand
from tables.rules.moves import HandEnded, Terms
from tables.rules.seating.state import Who
from tables.storage import codec
from tests.clubs.harness import fill
from tests.coach.puzzles.harness import Solver, right, stored
from tests.coach.test_my_hands import practise
from tests.support import clubs, devices
from tests.support.cookies import player_id

WHO = Who(1, "Ann", "sky")


def store_hands(name, choose, count):
    """Hands against 19, from the same seed for everyone."""
    random, player = Random(1424), Player.objects.create(id=name, name=name, colour="sky")
    table = Table.objects.create(code=name[:6], game="practice", format=codec.FORMAT)
    for version in range(1, count + 1):
        hand = Hand()
        while hand.loose:
            hand = hand.but(roll=tuple(random.choices(range(1, 7), k=hand.loose)))
            hand = hand.keep(choose(hand, Terms(1, WHO, 19)))
        row = Event(table=table, version=version, position=0, player=player)
        codec.put_event(row, HandEnded(WHO, hand, 19))
        row.save()
    return accuracies.of(name)


def test_players_of_three_strengths_end_in_that_order_in_their_records(db):
    guess = Random(7).choice
    wild = store_hands("wild", lambda hand, terms: guess(sorted(keeps(hand.roll))), 60)
    casual = store_hands("casual", STRATEGIES["casual"], 260)
    sharp = store_hands("sharp", STRATEGIES["sharp"], 60)
    assert wild.number < 50 < casual.number < 90 < sharp.number == 100
    assert casual.bots == (("casual", casual.number), ("sharp", 100), ("perfect", 100))
    assert (casual.decisions, casual.sureness, sharp.sureness) == (500, "Settled", "Fairly sure")


def test_accuracy_is_judged_again_only_when_a_hand_is_played_or_pruned(site, crowd):
    ann = practise(crowd, "Ann", "146622", "146666").browser
    me = player_id(ann.cookies)
    first = accuracies.of(me)
    assert accuracies.of(me) is first
    hand = Event.objects.filter(player=me).earliest("id")
    hand.id, hand.version = None, 1000
    hand.save()
    assert accuracies.of(me).decisions == first.decisions + 1
    hand.delete()
    assert accuracies.of(me) == first


def test_games_wins_and_best_hands_are_counted_once_and_outlive_their_table(site, crowd):
    ann, bob = crowd.between_rounds("Ann Bob")
    ids = [player_id(tab.browser.cookies) for tab in (ann, bob)]
    assert "0 games 0 wins" in bob.browser.get("/me/").text
    ann.tap("EndGame")
    assert "1 game 1 win" in bob.browser.get("/me/").text
    ann.leave()
    bob.leave()
    assert pruning.delete_table(ann.code)
    found = [(it.games, it.wins, it.best_hands) for it in map(tallies.totals, ids)]
    assert found == [(1, 0, [("20", 1)]), (1, 1, [("1·4·24", 1)])]
    forget(ids[0])
    assert TableTally.objects.count() == 1


def test_the_worst_mistakes_of_my_hands_come_back_from_the_next_day(site, crowd):
    ann = practise(crowd, "Ann", "146622", "146666").browser
    assert "From your own hands" not in ann.get("/puzzles/").text
    Event.objects.update(created_at=timezone.now() - timedelta(days=1))
    page = ann.get("/puzzles/")
    address = page.html.values("hx-post")[0]
    assert page.html.values("data-face") == list("146622")
    assert "no such puzzle" in crowd.person("Bob").get(address).text
    ann.post(address, keep="1466")
    assert "Best keep" in ann.get(address).text
    assert Miss.objects.get().due == days.today({}) + timedelta(days=2)
    assert not Record.objects.exists()
    assert "From your own hands" not in ann.get("/puzzles/").text


def test_a_mistake_at_a_table_comes_back_to_be_judged_in_chips(site, crowd):
    ann, bob = crowd.game("Ann Bob")
    crowd.hand(ann, "146622")
    crowd.hand(bob, "146666")
    Event.objects.update(created_at=timezone.now() - timedelta(days=1))
    page = ann.browser.get("/puzzles/")
    assert "No score yet, 1 player to roll" in page.text
    ann.browser.post(address := page.html.values("hx-post")[0], keep="146622")
    assert re.search(r"A miss −[\d.]+ chips .* Keep 1, 4, 6 and 6", ann.browser.get(address).text)


def test_a_record_is_private_but_for_a_link_that_can_be_withdrawn(at):
    (ann := Solver()).play()
    assert ann.get("/me/").values("data-share") == []
    links = []
    for _ in range(2):
        ann.post("/me/record-link", link="make")
        links += ann.get("/me/").values("data-share")
    page = Solver(2).get(links[0])
    assert links[0] == links[1]
    assert "1 day streak" in page.text
    assert ann.id not in "".join([links[0], *page.values("href")])
    ann.post("/me/record-link", link="withdraw")
    ann.post("/me/record-link", link="make")
    assert Client().get(links[0]).status_code == 404


def test_answering_keeps_a_player_from_being_idle_and_forgetting_leaves_only_ratings(at):
    (ann := Solver()).play(missing=[1], places=[1])
    at("2028-03-10 12:00")
    assert pruning.idle_players(timezone.now() - timedelta(days=30)) == [ann.id]
    ann.solve()
    assert pruning.idle_players(timezone.now() - timedelta(days=30)) == []
    assert "Puzzle answers2" in ann.get("/me/data/").text
    ann.post("/me/")
    assert [rows for rows in stored() if rows] == [list(PuzzleRating.objects.values())]


def test_a_browser_is_told_of_the_answers_that_it_would_leave(site, crowd):
    today, bob = days.today({}), crowd.person("Bob")
    bob.post(f"/daily/{today}/1/", keep=right(days.puzzles(today)[0]))
    link = devices.new_link(crowd.person("Ann"))
    assert "1 puzzle answered, and your rating" in devices.look(bob, link[0]).text


def test_a_club_shows_its_members_marks_at_the_same_cost_whatever_its_size(site, crowd):
    address, today = clubs.found(ann := crowd.person("Ann")), days.today({})
    client, club, counts = Client(), Club.objects.get(), []
    client.cookies[COOKIE] = ann.cookies[COOKIE]
    Solver(9).play(places=[1])
    for members in (3, 40):
        fill(club, members, nights=1)
        for player in Player.objects.filter(dailies=None, name__startswith="Player"):
            Daily.objects.create(player=player, day=today, marks="bcm")
        with CaptureQueriesContext(connection) as queries:
            source = client.get(address).content.decode()
        counts.append(len(queries))
        assert source.count('class="marks"') == min(members - 1, 10)
    assert "best, close, miss, to come, to come, to come" in source
    assert "All 39 who have played" in source
    assert counts[0] == counts[1] > 0


def test_a_keep_counts_toward_skill_only_if_its_hint_was_never_shown(crowd):
    ann = crowd.person("Ann").start_table("practice")

    def counted():
        found = accuracies.of(player_id(ann.browser.cookies))
        return found and found.decisions, "out of 100" in ann.browser.get("/hands/").text

    crowd.hand(ann, "145556")
    crowd.roll(ann, "145556")
    assert ann.send({"type": "Choose", "hide_hint": True}) is None
    ann.tap("Keep", faces=ann.dice)
    assert counted() == (None, False)
    assert "played only with the hint showing" in ann.browser.get("/hands/").text
    crowd.hand(ann, "145556")
    assert counted() == (1, True)
    number = re.compile(r"Accuracy \d+ out of 100 A first guess .* last 1 decision\.")
    assert len({number.search(ann.browser.get(page).text)[0] for page in ("/hands/", "/me/")}) == 1


def test_the_record_says_what_it_counts_and_names_a_24_by_its_qualifiers(site, crowd):
    ann = practise(crowd, "Ann", "146666")
    assert ann.send({"type": "Choose", "variant": "2-4", "target": "none"}) is None
    for _ in range(2):
        crowd.hand(ann, "246666")
    record = ann.browser.get("/me/").text
    assert "Games and wins count the pot games, races and parties that have ended" in record
    assert re.search("3 hands, in any game or in practice 1·4·24 once ?2·4·24 2 times", record)
