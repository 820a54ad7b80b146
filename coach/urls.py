"""The coach's own pages."""

from django.urls import path

from coach.pages import explorer, guide
from coach.puzzles import views as puzzles
from coach.record import views as record
from coach.review import views
from tables import spreadsheet

urlpatterns = [
    path("how-to-play/", guide.how_to_play, name="how-to-play"),
    path("explorer/", explorer.explorer, name="explorer"),
    path("hands/", views.my_hands, name="hands"),
    path("hands/hands.json", views.download, {"kind": "json"}, name="hands-json"),
    *spreadsheet.addresses("hands/hands", views.download, "hands"),
    path("hands/<int:hand_id>/<int:step>/again", views.try_again, name="try-again"),
    path("daily/", puzzles.the_daily, name="daily"),
    path("daily/earlier/", puzzles.earlier_days, name="earlier-days"),
    path("daily/<written>/", puzzles.the_daily, name="daily"),
    path("daily/<written>/<int:place>/", puzzles.daily_puzzle, name="daily"),
    path("puzzles/", puzzles.puzzles, name="puzzles"),
    path("puzzles/<problem_id>/", puzzles.puzzle, name="puzzles"),
    path("puzzles/<problem_id>/<int:attempt>/", puzzles.puzzle, name="puzzles"),
    path("me/record-link", record.link, name="record-link"),
    path("record/<secret>/", record.public, name="record"),
]
