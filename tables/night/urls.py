"""The addresses of a game in review, which is named by the id of any of its rounds."""

from django.urls import path

from tables.night import views

urlpatterns = [
    path("night/", views.latest, name="night"),
    path("night/tv", views.big_screen, name="night-tv"),
    path("night/<int:round_id>/", views.review, name="review"),
    path("night/<int:round_id>/rounds.csv", views.rounds, name="rounds-csv"),
]
