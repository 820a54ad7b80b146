"""Tests of the pot game."""
