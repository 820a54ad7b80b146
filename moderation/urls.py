"""The URLs of the admin, and of what players see of moderation."""

from django.urls import path

from moderation import views
from moderation.admin import site

urlpatterns = [
    path("admin/", site.urls),
    path("notice", views.notice, name="notice"),
    path("ban", views.ban, name="ban"),
    path("t/<code>/report", views.report, name="report"),
    path("c/<link>/report", views.report_club, name="club-report"),
]
