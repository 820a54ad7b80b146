"""Practice: a one-player table, and the only mode in which the coach gives hints."""
