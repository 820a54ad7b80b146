"""Tests of the games among friends."""
