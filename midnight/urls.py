"""The site's root URL configuration."""

from django.urls import include, path, re_path

from midnight import about, errors, home, language, learn, me
from tables.screens.invitation import SOCKET_PATTERN

urlpatterns = [
    path("", home.home, name="home"),
    path("dealer/", home.home, {"side": "dealer"}, name="dealer"),
    path("learn/", learn.learn, name="learn"),
    path("me/", me.me, name="me"),
    path("me/data/", me.your_data, name="your-data"),
    path("language", language.choose, name="language"),
    path("about/", about.about, name="about"),
    re_path(SOCKET_PATTERN, errors.not_a_socket),
    path("", include("midnight.devices.urls")),
    path("", include("midnight.pwa")),
    path("", include("midnight.search_engines")),
    path("", include("moderation.urls")),
    path("", include("clubs.urls")),
    path("", include("dealer.urls")),
    path("", include("coach.urls")),
    path("", include("tables.friends.urls")),
    path("", include("tables.party.urls")),
    path("", include("tables.urls")),
]

handler400 = "midnight.errors.bad_request"
handler404 = "midnight.errors.not_found"
handler500 = "midnight.errors.server_error"
