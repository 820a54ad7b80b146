"""Clubs' names: refused, reported, and put right."""

from clubs.models import Club
from moderation.models import Action, Ban, RefusedWord, Report
from tests.clubs.harness import everything
from tests.moderation.moderator import latest, player_page
from tests.support.clubs import found, gather, join, send, sit, start
from tests.support.cookies import player_id


def club_page():
    return f"/admin/clubs/club/{Club.objects.get().id}/"


def test_a_clubs_name_must_pass_the_refused_words(crowd):
    club, ann = gather(crowd, "Ann")
    RefusedWord.objects.create(word="toad")
    before = everything()
    for address in "/clubs/", f"{club}/settings/name":
        assert "not allowed" in send(ann, address, name="Ann", club="The T0ad Club")
    assert everything() == before


def test_a_banned_player_cannot_found_join_rename_start_a_table_or_report(crowd):
    club, ann = gather(crowd, "Ann")
    (bob := crowd.person("Bob")).get("/")
    Ban.objects.bulk_create(Ban(player=player_id(it.cookies), name=it.name) for it in (ann, bob))
    before = everything()
    assert "banned" in join(bob, club)
    for address in "/clubs/", f"{club}/settings/name", f"{club}/table", f"{club}/report":
        assert "banned" in send(ann, address, name="Ann", club="Another")
    assert everything() == before


def test_visitors_and_members_report_a_name_once_and_one_rename_answers_them_all(crowd, mo):
    club, ann, bob = gather(crowd, "Ann Bob")
    for browser in bob, crowd.person("Cy"):
        assert "Thank you" in send(browser, f"{club}/report")
        assert "already" in send(browser, f"{club}/report")
    assert "The Night Owls" in mo.read("/admin/moderation/report/")
    offered = [it for it in mo.get(latest(Report)).html.values("href") if "_" in it[:-1]]
    assert [it for it in offered if not it.startswith("/")] == [
        *("dismiss_report/", "rename_club/", "remove_club/")
    ]
    assert mo.get(f"{latest(Report)}ban_player/").status == 404
    assert "Renamed the club The Night Owls to Dice" in mo.do(
        latest(Report), "rename_club", name="Dice"
    )
    assert not Report.objects.filter(outcome=None).exists()
    assert "Owls" not in ann.get(club).text


def test_a_moderator_finds_a_club_by_name_link_or_member_and_deletes_it(site, crowd, mo):
    club, ann, bob = gather(crowd, "Ann Bob")
    send(bob, f"{club}/report")
    for typed in "owls", site.url + club:
        assert club_page() in mo.get(f"/admin/clubs/club/?q={typed}").html.values("href")
    assert club_page() in mo.get(f"/admin/tables/player/{player_id(bob.cookies)}/").source
    assert "Ann founder" in mo.read(page := club_page())
    assert "Deleted the club The Night Owls" in mo.do(page, "remove_club")
    assert (ann.get(club).status, Club.objects.count(), Action.objects.count()) == (404, 0, 1)
    assert "Club nowDeleted" in mo.read(latest(Report))


def test_a_moderator_without_the_right_can_do_neither(crowd, moderator):
    found(crowd.person("Ann"))
    junior = moderator("junior", ["view_club"])
    for action in "rename_club", "remove_club":
        assert junior.post(f"{club_page()}{action}/", reason="No", name="Dice").status == 403
    assert Club.objects.get().name == "The Night Owls"


def test_a_member_whose_ban_is_lifted_sits_down_at_the_clubs_table_without_asking(site, crowd, mo):
    club, *members = gather(crowd, "Ann Bob Cy")
    *_, cy = tabs = [sit(member, club) for member in members]
    start(crowd, *tabs)
    mo.do(player_page(cy), "ban_player", term="For good")
    cy.until(lambda: not cy.offers("React"))
    assert "banned" in cy.browser.knock(cy.code)
    mo.do(latest(Ban), "lift_ban")
    assert "Sit down" in cy.catch_up().html.text
    assert cy.browser.knock(cy.code) is None
    assert site.seated(cy.code) == ["Ann", "Bob", "Cy"]
