"""The coach's own pages."""

from django.urls import path

from coach import explorer, guide
from coach.review import downloads, views

urlpatterns = [
    path("how-to-play/", guide.how_to_play, name="how-to-play"),
    path("explorer/", explorer.explorer, name="explorer"),
    path("hands/", views.my_hands, name="hands"),
    path("hands/hands.json", views.download, {"write": downloads.as_json}, name="hands-json"),
    path("hands/hands.csv", views.download, {"write": downloads.as_csv}, name="hands-csv"),
    path("hands/<int:hand_id>/<int:step>/again", views.try_again, name="try-again"),
]
