"""The URLs that only games among friends have."""

from django.urls import include, path

from tables.friends.rules.game import FriendsGame, OpenTableGame
from tables.views import find

urlpatterns = [
    path("find/", find, {"game": FriendsGame.name, "play_now": OpenTableGame.name}, name="find"),
    path("t/<code>/", include("tables.friends.recap.urls")),
]
