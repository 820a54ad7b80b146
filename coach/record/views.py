"""Views of a player's record: their own, the public page, and the form that shares it."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from coach.models import Answer, Record
from coach.puzzles import answering, ratings, streaks
from coach.record import accuracies, tallies
from coach.review.instalments import Instalment, Unfinished
from tables.language.current import gettext as _
from tables.models import Revocation
from tables.players import admission, profiles, zones
from tables.players.middleware import PlayerRequest
from tables.rules.values import PlayerId, Refused
from tables.screens.invitation import origin_of

GONE = {
    "title": gettext_lazy("No such record"),
    "text": gettext_lazy("Its link has been withdrawn, or was never made."),
}


def own(request: PlayerRequest) -> dict[str, object]:
    """Returns the record's context for the You tab."""
    me = request.player
    secret = Record.objects.filter(player=me).values_list("link", flat=True).first()
    link = secret and origin_of(request) + reverse("record", args=[secret])
    return _figures(me, zones.offset(request.COOKIES)) | {"link": link}


@require_safe
@never_cache
def public(request: PlayerRequest, secret: str) -> HttpResponse:
    owner = Record.objects.filter(link=secret).values_list("player", flat=True).first()
    if owner is None or not admission.admits_as_is(player := PlayerId(owner)):
        return render(request, "notice.html", GONE, status=404)
    figures = _figures(player, zones.FURTHEST_BEHIND)
    context = {"record": figures, "record_of": profiles.find(player)}
    return render(request, "coach/record/page.html", context)


@require_POST
def link(request: PlayerRequest) -> HttpResponse:
    """Makes or withdraws the public link. The form names which, so resending it is harmless."""
    me = request.player
    mine = Record.objects.filter(player=me)
    try:
        if request.POST.get("link") == "make":
            with answering.locked_as_player(me):
                Record.objects.get_or_create(player_id=me)
                mine.filter(link=None).update(link=secrets.token_urlsafe(12))
        elif request.POST.get("link") == "withdraw":
            _withdraw(me)
        else:
            raise Refused("A link can only be made or withdrawn.")
    except Refused as refusal:
        return render(request, "notice.html", {"title": _("Not done"), "text": refusal}, status=409)
    return redirect(f"{reverse('me')}#record-link")


@transaction.atomic
def _withdraw(player: PlayerId) -> None:
    mine = Record.objects.filter(player=player)
    if secret := mine.select_for_update().values_list("link", flat=True).first():
        mine.update(link=None)
        Revocation.record(Revocation.Kind.RECORD_LINK, secret)


def _figures(player: PlayerId, offset: timedelta) -> dict[str, object]:
    """While some are `pending`, the page asks for them again."""
    totals = tallies.totals(player)
    figures = {
        "totals": totals,
        "streak": streaks.of(player, offset),
        "rating": ratings.of(player),
        "answers": Answer.objects.filter(player=player).count(),
    }
    if totals.is_complete:
        with suppress(Unfinished):
            return figures | {"accuracy": accuracies.of(player, Instalment())}
    return figures | {"pending": True}
