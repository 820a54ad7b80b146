"""Adding a one-phone game to the season, and taking one out."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from clubs import one_phone
from clubs.models import Game
from clubs.pages.access import Visit, asks_first, for_members
from clubs.pages.forms import MatchingForm
from clubs.season import people


@require_safe
@for_members
def choose(visit: Visit) -> HttpResponse:
    return visit.render("choose_game", games=one_phone.addable(visit.me))


@asks_first
@for_members
def match(visit: Visit, table_code: str, number: int) -> HttpResponse:
    table, result = one_phone.find(visit.me, table_code, number)
    members = [face for face in people.faces(visit.club).values() if face.is_member]
    players = [placing.who for placing in result.placings]
    if not visit.is_post:
        form = MatchingForm(players, members)
        return visit.render("match", result=result, form=form, season=visit.club.season)
    matched = MatchingForm(players, members, visit.request.POST).read()
    night = one_phone.add(visit.me, table, result, matched)
    return visit.go(reverse("club-night", args=[visit.club.code, night.id]))


@asks_first
@for_members
def take_out(visit: Visit, game_id: int) -> HttpResponse:
    if not visit.is_post:
        game = get_object_or_404(Game, night__season__club=visit.club, id=game_id)
        return visit.render("confirm/take_out", game=game)
    one_phone.take_out(visit.me, game_id)
    return visit.go()
