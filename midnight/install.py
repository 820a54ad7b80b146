"""Installing the site to a home screen."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
