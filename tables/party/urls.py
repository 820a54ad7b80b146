"""The URLs that only a party has."""

from django.urls import path

from tables.party.recap import views

urlpatterns = [
    path("t/<code>/party/", views.standings, name="party-standings"),
    path("t/<code>/party/<int:number>.csv", views.sheet, name="party-csv"),
]
