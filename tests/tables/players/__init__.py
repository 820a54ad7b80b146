"""Tests of who a browser is, and what it may ask for."""
