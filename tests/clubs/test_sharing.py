"""What members send to their group chat."""

import json
from datetime import timedelta

from django.utils import timezone

from clubs.models import Night
from tests.support.clubs import gather, night, play, send, sit


def shared(page, button="share"):
    (found,) = (it for _, it in page.html.elements if it.get("id") == button)
    return [*found["data-text"].splitlines(), found["data-share"]]


def preview(page):
    return next(it["content"] for _, it in page.html.elements if it.get("property") == "og:title")


def test_a_club_a_night_and_a_podium_share_the_result_the_season_and_the_next_night(crowd):
    club, ann, bob, cy = gather(crowd, "Ann Bob Cy")
    assert shared(ann.get(club)) == ["The Night Owls, on Midnight", ann.url + club]
    day = timezone.now() + timedelta(days=3)
    send(ann, f"{club}/settings/next-night", when=f"{day:%Y-%m-%d}T10:00", weeks=1)
    night(crowd, club, ann, cy, bob)
    code = night(crowd, club, cy, ann)
    ann.cookies["midnight_zone"] = "Asia/Tokyo"
    title, result, season, next_night, link = text = shared(ann.get(club))
    assert result.endswith(": 🥇 Ann +10 · 🥈 Cy −10")
    assert season == "Season 1: 🥇 Bob +20 · 🥈 Ann 0 · 🥉 Cy −20"
    assert next_night.startswith(f"Next night: {day:%a}")
    assert next_night.endswith(" at 19:00 (Japan Standard Time)")
    podium = json.loads(ann.get(f"{club}/share/{code}").source)
    assert [*podium["text"].splitlines(), podium["share"]] == text
    earlier = shared(ann.get(f"{club}/nights/{Night.objects.earliest('id').id}/"))
    assert earlier == [title, earlier[1], season, next_night, link]
    assert earlier[1].endswith(": 🥇 Bob +20 · 🥈 Ann −10 · 🥈 Cy −10")


def test_a_guest_at_the_clubs_table_is_not_given_its_link(crowd):
    club, ann = gather(crowd, "Ann")
    host, guest = sit(ann, club), crowd.person("Guest")
    play(crowd, host, guest.join(host.code))
    host.tap("EndGame")
    assert club not in guest.get(f"/t/{host.code}").source
    assert guest.get(f"{club}/share/{host.code}").status == 403


def test_whoever_starts_the_table_is_offered_a_text_whose_preview_names_no_member(crowd):
    club, ann, bob = gather(crowd, "Annika Boris")
    chat = crowd.person("A chat app")
    assert preview(chat.get(club)) == "Join The Night Owls on Midnight"
    tab = sit(bob, club)
    words, link = shared(bob.get(f"/t/{tab.code}"), "tell-the-club")
    assert words == "The table is open at The Night Owls. Come and play!"
    page = chat.get(link.removeprefix(bob.url))
    assert preview(page) == "The table is open at The Night Owls"
    assert not any(secret in page.source for secret in ("Annika", "Boris", tab.code))
    assert "tell-the-club" not in sit(ann, club).page.source
