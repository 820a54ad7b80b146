"""The URLs of the dealer games."""

from django.urls import path

from dealer import views
from dealer.rules.game import DealerTableGame
from tables.views import find

urlpatterns = [
    path("dealer/find/", find, {"game": DealerTableGame.name}, name="find-dealer"),
    path("dealer/wallet/", views.wallet, name="wallet"),
]
