"""The dealer games, in plain Python."""
