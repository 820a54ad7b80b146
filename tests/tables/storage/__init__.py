"""Tests of how tables are stored."""
