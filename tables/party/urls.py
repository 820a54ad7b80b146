"""The URLs that only a party has."""

from django.urls import path

from tables import spreadsheet
from tables.party.recap import views

urlpatterns = [
    path("t/<code>/standouts", views.standouts, name="party-standouts"),
    path("t/<code>/party/", views.standings, name="party-standings"),
    *spreadsheet.addresses("t/<code>/party/<int:number>", views.sheet, "party"),
]
