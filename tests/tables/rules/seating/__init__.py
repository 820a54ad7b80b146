"""Tests of the seating, played at pot tables."""
