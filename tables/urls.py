"""The addresses of tables."""

from django.urls import include, path

from tables import views
from tables.proof.views import record

urlpatterns = [
    path("find/", views.find, {"game": "friends"}, name="find"),
    path("colour", views.colour, name="colour"),
    path("t/<code>", views.table, name="table"),
    path("t/<code>/", views.table),
    path("t/<code>/tv", views.big_screen, name="tv"),
    path("t/<code>/join", views.join, name="join"),
    path("t/<code>/rename", views.rename, name="rename"),
    path("t/<code>/leave", views.leave, name="leave"),
    path("t/<code>/dice/<int:round_id>.json", record, name="dice"),
    path("t/<code>/", include("tables.night.urls")),
]
