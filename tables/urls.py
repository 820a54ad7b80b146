"""The addresses of tables."""

from django.urls import path

from tables import views

urlpatterns = [
    path("find/", views.find, {"game": "pot"}, name="find"),
    path("t/<code>", views.table, name="table"),
    path("t/<code>/", views.table),
    path("t/<code>/join", views.join, name="join"),
    path("t/<code>/rename", views.rename, name="rename"),
    path("t/<code>/leave", views.leave, name="leave"),
]
