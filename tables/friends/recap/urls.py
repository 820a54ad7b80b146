"""The URLs of a game's recap. The id of any of its rounds identifies the game."""

from django.urls import path, re_path

from tables import spreadsheet
from tables.friends.recap import views
from tables.screens.invitation import KEY_PATTERN

urlpatterns = [
    path("night/", views.latest, name="night"),
    path("night/tv", views.big_screen, name="night-tv"),
    re_path(rf"^{KEY_PATTERN}/night/tv\Z", views.big_screen, name="night-tv"),
    path("night/<int:round_id>/", views.review, name="review"),
    *spreadsheet.addresses("night/<int:round_id>/rounds", views.rounds, "rounds"),
]
