"""Adding a game that was played on one phone."""

from functools import partial

from clubs.models import Game, Night
from tests.clubs.harness import everything, id_of, nets, season
from tests.support.clubs import found, gather, night, send
from tests.support.crowd import at_once


def real_dice(browser, *others):
    """A one-phone table that has begun, at which the browser's own name rolls first."""
    tab = browser.start_table("phone")
    first, *more = others
    commands = [{"type": "NamePlayer", "seat": 2, "name": first}]
    commands += [{"type": "AddPlayer", "name": name} for name in more]
    for command in *commands, {"type": "SetOptions", "real_dice": True}, {"type": "Start"}:
        assert tab.send(command) is None
    return tab


def enter(tab, *scores):
    for score in scores:
        tab.tap("EnterScore", score=score)


def played(browser, *others):
    """A finished game that the last of them has won."""
    tab = real_dice(browser, *others)
    enter(tab, *range(10, 11 + len(others)))
    tab.tap("EndGame")
    return tab


def offered(browser, club):
    return [it for it in browser.get(f"{club}/add/").html.values("href") if f"{club}/add/" in it]


def test_a_member_adds_a_game_and_matches_its_names_to_members(site, crowd):
    club, ann, bob, cy = gather(crowd, "Ann Bob Cy")
    tab = played(bob, "ANN", "Cyril", "Gran")
    (address,) = offered(bob, club)
    options = (it for tag, it in bob.get(address).html.elements if tag == "option")
    chosen = sorted(it["value"] for it in options if "selected" in it and it["value"])
    assert chosen == sorted(str(id_of(it)) for it in (ann, bob))
    matched = {"seat_1": id_of(bob), "seat_2": id_of(ann), "seat_3": id_of(cy)}
    assert at_once(*[partial(send, bob, address, **matched)] * 2) == [None, None]
    assert season(ann, club) == [
        *("1 Gran Guest +30 1 1", "2 Ann You −10 1 0", "2 Bob −10 1 0", "2 Cy −10 1 0")
    ]
    assert (offered(bob, club), site.faults(tab.code)) == ([], [])


def test_a_game_with_real_dice_is_added_without_what_was_undone(crowd):
    club, ann = gather(crowd, "Ann")
    tab = real_dice(ann, "Gran")
    enter(tab, 20, 24)
    tab.tap("Undo")
    enter(tab, 12)
    assert offered(ann, club) == []
    tab.tap("EndGame")
    send(ann, *offered(ann, club), seat_1=id_of(ann))
    assert nets() == {"Ann": 10, "Gran": -10}
    assert "Most 24s" not in ann.get(club).text


def test_games_of_one_sitting_make_one_night_and_each_is_offered_once(crowd):
    club, ann = gather(crowd, "Ann")
    tab = played(ann, "Gran")
    tab.tap("PlayAgain")
    tab.tap("Start")
    enter(tab, 10, 11)
    tab.leave()
    for address in offered(ann, club):
        send(ann, address, seat_1=id_of(ann))
    assert (Game.objects.count(), Night.objects.count()) == (2, 1)
    assert nets() == {"Gran": 20, "Ann": -20}


def test_a_wrong_match_or_anothers_game_is_refused_and_changes_nothing(crowd):
    club, ann, bob = gather(crowd, "Ann Bob")
    other = found(ann, "Others")
    played(ann, "Gran")
    (address,), before = offered(ann, club), everything()
    assert "only one name" in send(ann, address, seat_1=id_of(bob), seat_2=id_of(bob))
    assert "not a member" in send(ann, address, seat_1=10**6)
    assert "not a finished game on this phone" in send(bob, address)
    assert everything() == before
    assert send(ann, address) is None
    assert "another club’s season" in send(ann, address.replace(club, other))


def test_its_adder_or_the_founder_takes_a_game_out_but_never_one_of_the_clubs_table(crowd):
    club, ann, bob, cy = gather(crowd, "Ann Bob Cy")
    night(crowd, club, ann, bob)
    assert "stays in its season" in send(ann, f"{club}/games/{Game.objects.get().id}/take-out")
    played(bob, "Gran")
    before = everything()
    for taker in bob, ann:
        send(bob, *offered(bob, club))
        address = f"{club}/games/{Game.objects.latest('id').id}/take-out"
        assert "Only the club’s founder" in send(cy, address)
        assert "Take this game out?" in taker.get(address).text
        assert send(taker, address) is send(taker, address) is None
        assert everything() == before
