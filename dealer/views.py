"""The wallet's page, which is also a sheet at the felt."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from dealer.bank import chips_of
from dealer.statement import statement
from tables.players.middleware import PlayerRequest


@require_safe
@never_cache
def wallet(request: PlayerRequest) -> HttpResponse:
    me = request.player
    page = "dealer/statement.html" if request.htmx else "dealer/wallet.html"
    return render(request, page, {"chips": chips_of(me), "lines": statement(me)})
