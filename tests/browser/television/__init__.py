"""Drives a Chromium as old as a television's, which Playwright cannot."""
