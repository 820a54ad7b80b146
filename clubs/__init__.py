"""Clubs: friends who play every week, with a lasting link, saved rules and a running score."""
