"""Every address of the site."""

from django.urls import include, path

from midnight import home, me

urlpatterns = [
    path("", home.home, name="home"),
    path("dealer/", home.home, {"side": "dealer"}, name="dealer"),
    path("me/", me.me, name="me"),
    path("", include("midnight.install")),
    path("", include("moderation.urls")),
    path("", include("dealer.urls")),
    path("", include("coach.urls")),
    path("", include("tables.urls")),
]

handler400 = "midnight.errors.bad_request"
handler404 = "midnight.errors.not_found"
handler500 = "midnight.errors.server_error"
