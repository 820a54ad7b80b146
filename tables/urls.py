"""The addresses of tables."""

from django.urls import include, path, re_path

from tables import views
from tables.proof.views import record
from tables.screens.invitation import KEY_PATTERN

urlpatterns = [
    path("name", views.name, name="name"),
    path("colour", views.colour, name="colour"),
    path("avatar", views.avatar, name="avatar"),
    path("", include("tables.notifications.views")),
    path("tv/", views.choose_big_screen, name="choose-tv"),
    path("t/<code>", views.table, name="table"),
    path("t/<code>/", views.table),
    path("t/<code>/tv", views.big_screen, name="tv"),
    re_path(rf"^t/(?P<code>[^/]+)/{KEY_PATTERN}/tv\Z", views.big_screen, name="tv"),
    path("t/<code>/join", views.join, name="join"),
    path("t/<code>/claim/<int:seat>", views.join, name="claim"),
    path("t/<code>/leave", views.leave, name="leave"),
    path("t/<code>/dice/<int:round_id>.json", record, name="dice"),
]
