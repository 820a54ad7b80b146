"""The coach's own page."""

from django.urls import path

from coach import guide

urlpatterns = [path("how-to-play/", guide.how_to_play, name="how-to-play")]
